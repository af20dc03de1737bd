// Keeps formatted labels. Each string is resized once while it is written.
fn main() {
    let mut labels: Vec<String> = Vec::with_capacity(50_000); // holder
    for i in 0..50_000u64 {
        let label = format!("key-{}", 100_000 + i); // expect: boxed-array
        labels.push(label);
    }
    println!("{}", labels.iter().map(|label| label.len()).sum::<usize>());
}
