public class Tally {
    private int count = 0;

    public void add(int amount) {
        count += amount;
    }

    public int count() {
        return count;
    }
}
