// A vector pushed to without a reserve.
fn main() {
    let mut primes: Vec<u64> = Vec::new();
    for n in 2..400_000u64 {
        if primes.iter().take_while(|&&p| p * p <= n).all(|p| n % p != 0) {
            primes.push(n); // expect: geometric-growth factor=2 severity=note
        }
    }
    println!("{}", primes.len());
}
