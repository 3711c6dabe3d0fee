mod row;

fn main() {
    let line = std::io::read_to_string(std::io::stdin()).unwrap();
    let cells = line.split_whitespace().map(|cell| cell.parse().unwrap());
    println!("{}", row::missing_digit(&Vec::from_iter(cells)));
}
