// Formats a key for each entry, and keeps boxed values in a vector.
fn main() {
    let mut values: Vec<Box<[u64; 3]>> = Vec::new();
    let mut length = 0;
    for i in 0..60_000u64 {
        let key = format!("key-{}", i); // expect: temporaries
        length += std::hint::black_box(key).len();
        let value = Box::new([i, i * 2, i * 3]); // expect: boxed-array
        values.push(value); // holder, expect: geometric-growth factor=2 severity=note
    }
    println!("{} {}", length, values.iter().map(|v| v[1]).sum::<u64>());
}
