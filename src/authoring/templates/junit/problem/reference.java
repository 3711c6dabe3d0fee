public class Tally {
    private int count = 0;

    public void add(int amount) {
        if (amount < 0) {
            throw new IllegalArgumentException("negative amount");
        }
        count += amount;
    }

    public int count() {
        return count;
    }
}
