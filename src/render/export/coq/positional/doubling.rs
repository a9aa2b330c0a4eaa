//! Maker's win on two copies of a board that has no proper colouring.

use super::super::{Coq, quoted};
use super::{Method, PAIRING, pairs};
use crate::check::Rejection;
use crate::check::kinds::positional::Positional;
use crate::check::kinds::positional::check::Cells;
use crate::check::kinds::positional::check::colouring::{Colouring, Step};
use crate::check::kinds::positional::model::Cell;
use crate::render::export::text::wrap;

/// What follows the case that is being written.
enum Pending {
    Text(&'static str),
    /// The other case of the split at this place of the trail.
    Blue(usize),
}

/// A red cell is one that Maker owns, and of a blue one he owns the twin. A forced cell is a split
/// of which one case is closed at once.
pub(super) fn by_doubling(model: &Positional, steps: &[Step]) -> Result<Method, Rejection> {
    let (cells, size) = (Cells::new(model), model.family.cells / model.copies);
    let twins = |cell: Cell| [cell, cell + size as Cell].map(|cell| model.name(cell).clone());
    let either = |cell| format!("(Either {}", twins(cell).map(|name| quoted(&name)).join(" "));
    let (mut colouring, mut pending, mut tree) = (Colouring::new(size), Vec::new(), Vec::new());
    for step in steps {
        match step {
            Step::Split(name) => {
                let cell = cells.get(name)?;
                tree.push(either(cell));
                pending.extend([Pending::Text(")"), Pending::Blue(colouring.trail.len())]);
                colouring.paint(cell, false);
            }
            Step::Force(set) => {
                if let Some((cell, is_blue)) = colouring.forced(cells.set(set)?) {
                    tree.push(either(cell) + if is_blue { " Owned" } else { "" });
                    pending.push(Pending::Text(if is_blue { ")" } else { "Owned)" }));
                    colouring.paint(cell, is_blue);
                }
            }
            Step::Mono(_) | Step::Unbalanced => {
                tree.push("Owned".to_owned());
                while let Some(next) = pending.pop() {
                    match next {
                        Pending::Text(text) => tree.push(text.to_owned()),
                        Pending::Blue(place) => {
                            colouring.second_case(place);
                            break;
                        }
                    }
                }
            }
        }
    }
    Ok(Method {
        rules: vec![PAIRING, include_str!("doubling.v")],
        certificate: vec![
            Coq.define("twins", &pairs(&Vec::from_iter((0..size as Cell).map(twins)))),
            Coq.define("tree", &wrap("", "    ", tree)),
        ],
        rule: "Doubling.maker_wins cells sets twins tree queue start".to_owned(),
    })
}
