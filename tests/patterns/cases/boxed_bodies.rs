// A growing vector of boxes.
fn main() {
    let mut bodies: Vec<Box<[f64; 3]>> = Vec::new();
    for i in 0..70_000 {
        let body = Box::new([i as f64, 1.0, (i % 9) as f64]); // expect: boxed-array
        bodies.push(body); // holder, expect: geometric-growth factor=2 severity=note
    }
    println!("{}", bodies.iter().map(|body| body[0] * body[2]).sum::<f64>());
}
