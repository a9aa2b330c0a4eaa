//! Where the cells of a board go on a page, and the board as text.

use super::model::{Board, Cell, Player, Positional};

/// The most cells that are shown.
const MAX_CELLS: usize = 1024;

pub(super) struct Layout<'m> {
    pub(super) model: &'m Positional,
    /// The column and row of each cell.
    pub(super) places: Vec<(usize, usize)>,
    /// Whether a cell's place does not tell its name.
    pub(super) labelled: bool,
}

impl<'m> Layout<'m> {
    /// `None` if the board is too large to show.
    pub(super) fn of(model: &'m Positional) -> Option<Self> {
        if model.family.cells > MAX_CELLS {
            return None;
        }
        let cells = model.family.cells / model.copies;
        let rows_of = |width: usize| (0..cells).map(|cell| (cell % width, cell / width)).collect();
        let (one, labelled): (Vec<_>, _) = match model.board {
            Board::Cube { n, d } if d >= 2 => {
                let across = if d == 3 && n > 4 { (n - 1).isqrt() + 1 } else { n };
                let place = |cell: usize| {
                    let (x, y, layer) = (cell % n, cell / n % n, cell / n / n);
                    (x + layer % across * (n + 1), y + layer / across * (n + 1))
                };
                ((0..cells).map(place).collect(), false)
            }
            Board::InARow { m, .. } => (rows_of(m), false),
            Board::Cliques { n, .. } => {
                ((0..n).flat_map(|a| (a + 1..n).map(move |b| (b - 1, a))).collect(), true)
            }
            _ => (rows_of(10.max(cells.isqrt())), true),
        };
        let height = one.iter().map(|&(_, y)| y + 2).max().unwrap_or(0);
        let copy = |index: usize| one.iter().map(move |&(x, y)| (x, y + index * height));
        Some(Self { model, places: (0..model.copies).flat_map(copy).collect(), labelled })
    }

    pub(super) fn mark(player: Player) -> &'static str {
        ["X", "O"][player as usize]
    }

    /// The board with `entry` in each cell.
    pub(super) fn text(&self, entry: impl Fn(Cell) -> String) -> String {
        let entries: Vec<_> = (0..self.places.len() as Cell).map(entry).collect();
        let width = entries.iter().map(|entry| entry.chars().count()).max().unwrap_or(0);
        let mut rows: Vec<Vec<&str>> = Vec::new();
        for (&(x, y), entry) in self.places.iter().zip(&entries) {
            rows.resize(rows.len().max(y + 1), Vec::new());
            let row = &mut rows[y];
            row.resize(row.len().max(x + 1), "");
            row[x] = entry;
        }
        let line = |row: &Vec<&str>| {
            row.iter().map(|entry| format!("{entry:>width$}")).collect::<Vec<_>>().join(" ")
        };
        rows.iter().map(line).collect::<Vec<_>>().join("\n")
    }

    /// The board with X for Maker, or the first player, and O for the other.
    pub(super) fn board(&self, owners: &[Option<Player>]) -> String {
        self.text(|cell| match (owners[cell as usize], self.labelled) {
            (Some(player), false) => Self::mark(player).to_owned(),
            (Some(player), true) => format!("[{}]", Self::mark(player)),
            (None, false) => ".".to_owned(),
            (None, true) => self.model.name(cell).clone(),
        })
    }
}
