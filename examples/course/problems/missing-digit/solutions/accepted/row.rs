pub fn missing_digit(row: &[u32]) -> u32 {
    45 - row.iter().sum::<u32>()
}
