// Encodes wind turbine samples as JSON and feeds each message to a checksum.
// crates: serde_json
fn checksum(sum: u32, message: &[u8]) -> u32 {
    message.iter().fold(sum, |sum, &byte| sum.rotate_left(5) ^ byte as u32)
}

fn main() {
    let mut sum = 0;
    #[cfg(FIXED)]
    let mut message = Vec::new();
    for second in 0..250_000u64 {
        let sample = (1_700_000_000 + second, "north-ridge", [second * 31 % 1800, second * 17 % 360], second % 97 == 0);
        #[cfg(not(FIXED))]
        let message = serde_json::to_vec(&sample).unwrap(); // expect: temporaries remedy=reuse
        #[cfg(FIXED)]
        {
            message.clear();
            serde_json::to_writer(&mut message, &sample).unwrap();
        }
        sum = checksum(sum, &message);
    }
    println!("{:08x}", sum);
}
