// Differentiates symbolic expressions, and collects the distinct printed forms.
use std::collections::HashSet;
use std::rc::Rc;

enum Term {
    Number(u64),
    Variable(String),
    Sum(Vec<Rc<Term>>),
    Product(Rc<Term>, Rc<Term>),
}

fn generate(seed: u64, depth: u32) -> Rc<Term> {
    let child = |salt: u64| generate((seed * 31 + salt) % 1_000_003, depth - 1);
    Rc::new(match (depth, seed / 7 % 2) {
        (0, 0) => Term::Number(seed % 100),
        (0, _) => Term::Variable(format!("x{}", seed % 3)),
        (_, 0) => Term::Sum((1..=3).map(child).collect()),
        _ => Term::Product(child(5), child(11)),
    })
}

fn derive(term: &Term) -> Rc<Term> {
    Rc::new(match term {
        Term::Number(_) => Term::Number(0),
        Term::Variable(name) => Term::Number((name == "x0") as u64),
        Term::Sum(terms) => Term::Sum(terms.iter().map(|each| derive(each)).collect()),
        Term::Product(left, right) => Term::Sum(vec![
            Rc::new(Term::Product(derive(left), right.clone())),
            Rc::new(Term::Product(left.clone(), derive(right))),
        ]),
    })
}

fn show(term: &Term) -> String {
    match term {
        Term::Number(value) => value.to_string(),
        Term::Variable(name) => name.clone(),
        Term::Sum(terms) => terms.iter().map(|each| show(each)).collect::<Vec<_>>().join(" + "),
        Term::Product(left, right) => format!("({})({})", show(left), show(right)),
    }
}

fn main() {
    let scale: u64 = std::env::args().nth(1).unwrap().parse().unwrap();
    let terms: Vec<_> = (0..3500 * scale).map(|seed| derive(&generate(seed, 4))).collect();
    let forms: HashSet<String> = terms.iter().map(|term| show(term)).collect();
    println!("{} {}", forms.len(), forms.iter().map(String::len).sum::<usize>());
}
