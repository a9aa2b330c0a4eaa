use rand::Rng;
use rand::seq::IndexedRandom;

use super::{bulk, parse, read};
use crate::testing::rng;

#[test]
fn long_lists_read_as_the_library_reads_them() {
    let (mut rng, mut quick) = (rng(10), 0);
    let openings = [
        "a:\n",
        "a:\n",
        "a: &x\n",
        "a: |\n",
        "a: text\n",
        "a: \"\n",
        "a: [\n",
        "- b:\n",
        "a:\n - - [c]\n",
        "",
    ];
    let strays = [
        "- [null]",
        "- [1,2]",
        "- []",
        "- [a] # b",
        " - [a]",
        "- [a]: b",
        "  more",
        "",
        "b: *x",
        "\"",
        "- [é]",
    ];
    for _ in 0..150 {
        let (indent, end) =
            (" ".repeat(rng.random_range(0..3)), ["\n", "\r\n"][rng.random_range(0..2)]);
        let mut lines: Vec<_> = (0..420).map(|k| format!("- [{k}, v_{k}]")).collect();
        lines.insert(
            [0, 1, 410, 420][rng.random_range(0..4)],
            (*strays.choose(&mut rng).unwrap()).into(),
        );
        let text =
            lines.iter().fold((*openings.choose(&mut rng).unwrap()).to_owned(), |text, line| {
                text + &indent + line + end
            });
        let plain = format!("{:?}", read(&text, text.as_bytes(), &mut Vec::new()));
        assert_eq!(format!("{:?}", parse(&text)), plain, "{text:.60}");
        let mut runs = bulk::runs(&text);
        let (found, hidden) = (runs.len(), bulk::hidden(&text, &runs));
        quick += usize::from(read(&text, &hidden, &mut runs).is_ok() && runs.len() < found);
    }
    assert!(quick > 30, "{quick}");
}
