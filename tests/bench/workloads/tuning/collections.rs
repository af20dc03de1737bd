// Parses generated CSV rows, groups them, and renders a report.
use std::collections::{BTreeMap, HashMap};

struct Sale {
    product: String,
    tags: Vec<String>,
    cents: u64,
}

fn parse(line: &str) -> (String, Sale) {
    let fields: Vec<&str> = line.split(',').collect();
    let tags = fields[2].split('|').map(str::to_uppercase).collect();
    let cents = fields[3].parse().unwrap();
    (fields[0].to_owned(), Sale { product: fields[1].to_owned(), tags, cents })
}

fn render(sales: &[Sale]) -> String {
    let mut totals: BTreeMap<String, u64> = BTreeMap::new();
    for sale in sales {
        let key = format!("{} [{}]", sale.product, sale.tags.join(" "));
        *totals.entry(key).or_default() += sale.cents;
    }
    totals.iter().map(|(key, cents)| format!("{key}: {cents}\n")).collect()
}

fn main() {
    let scale: u64 = std::env::args().nth(1).unwrap().parse().unwrap();
    let mut shops: BTreeMap<String, Vec<Sale>> = BTreeMap::new();
    let mut products: HashMap<String, u32> = HashMap::new();
    for n in 0..70_000 * scale {
        let (shop, product) = (n * 7919 % (3000 * scale), n % 1009);
        let line = format!("shop {shop},sku-{product},red{}|size{},{}", n % 7, n % 5, n % 9973);
        let (shop, sale) = parse(&line);
        *products.entry(sale.product.clone()).or_default() += 1;
        shops.entry(shop).or_default().push(sale);
    }
    let length: usize = shops.values().map(|sales| render(sales).len()).sum();
    println!("{} {} {length}", shops.len(), products.len());
}
