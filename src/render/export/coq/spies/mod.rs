//! Revolutionaries and spies in the plane: the median strategy, and the revolutionaries' tree.
//!
//! The certificate turns the board where a position is symmetric. Coq is given the turned plans
//! instead, so that its proof needs no symmetries.

use std::collections::{HashMap, HashSet};

use super::{CELLS, Coq, Development, EXACT, Exported, PLANE, STRATEGY, Theorem, by_rule, cells};
use crate::check::grid::{Cell, Turn};
use crate::check::kinds::spies::Spies;
use crate::check::kinds::spies::check::threat::Meeting;
use crate::check::kinds::spies::check::{Threat, Tree, Witness};

pub(super) fn bounds(model: &Spies, witness: &Witness) -> Exported {
    let Spies { revolutionaries: r, meeting: k, .. } = *model;
    if model.dimension == 1 || r < k {
        return Err("export to Coq is not supported on the line, or for too few to meet".into());
    }
    let most = model.upper_bound(r);
    let mut file = Development {
        model: vec![PLANE.to_owned(), include_str!("spies_game.v").to_owned()],
        rules: vec![
            EXACT,
            CELLS,
            STRATEGY,
            include_str!("pieces.v"),
            include_str!("median.v"),
            include_str!("threat.v"),
            include_str!("placements.v"),
            include_str!("pursuit.v"),
        ],
        certificate: Vec::new(),
        theorems: vec![by_rule(
            "spies_suffice",
            format!("{most} spies keep {r} revolutionaries from an unguarded meeting of {k}."),
            format!("suffice {k} {r} {most}"),
            &format!("Median.enough {k} {r} {most}"),
        )],
    };
    let mut beaten = None;
    if let Some(tree) = &witness.tree {
        let size = model.opening.len();
        let mut plans = Plans::new(tree);
        let opening = plans.follow(0, &[], &Vec::from_iter(0..size));
        file.certificate.extend(plans.definitions);
        let rows = Coq.column(plans.rows);
        file.certificate.push(Coq.define("rows : list (Pursuit.position * Pursuit.plan)", &rows));
        file.theorems.push(too_few(
            "opening_wins",
            [k, size, tree.spies],
            &format!("{opening} rows"),
        ));
        beaten = size.checked_sub(r).and_then(|missing| tree.spies.checked_sub(missing));
        if let Some(spies) = beaten.filter(|_| size > r) {
            file.rules.push(include_str!("fewer.v"));
            let proof =
                format!("exact (Fewer.by_following {k} {} {r} {spies} opening_wins).", size - r);
            file.theorems.push(Theorem { proof, ..too_few("fewer_win", [k, r, spies], "") });
        }
    }
    if beaten.is_none_or(|spies| spies + 1 < r / k) {
        let at = |group: usize| Cell(group as i32, 0);
        let pieces = cells(&Vec::from_iter((0..r).map(|i| at(i / k))));
        let meetings = Coq.list((0..r / k).map(|group| format!("Meeting {} 0", at(group))));
        let plan = format!("Plan {pieces}\n  [Threat [] {meetings}]");
        file.certificate.push(Coq.define("separate_meetings", &plan));
        file.theorems.push(too_few("meetings_win", [k, r, r / k - 1], "separate_meetings []"));
    }
    Ok(file)
}

fn too_few(name: &str, [k, r, spies]: [usize; 3], certificate: &str) -> Theorem {
    by_rule(
        name,
        format!("Against {spies} spies, {r} revolutionaries force an unguarded meeting of {k}."),
        format!("too_few {k} {r} {spies}"),
        &format!("Pursuit.wins {k} {r} {spies} {certificate}"),
    )
}

/// A turn within the rectangle between two corners.
type Turning = (Turn, (Cell, Cell));

/// Where a cell of the certificate is in the game, after the board has been turned so.
fn turned_back(turnings: &[Turning], cell: Cell) -> Cell {
    turnings.iter().rfold(cell, |cell, (turn, corners)| turn.within(*corners, cell))
}

struct Plans<'t> {
    tree: &'t Tree,
    definitions: Vec<String>,
    /// The name of each plan, by its text.
    names: HashMap<String, String>,
    /// Each after those that it rests on.
    rows: Vec<String>,
    /// The positions that have a row.
    met: HashSet<(Vec<Cell>, Vec<Cell>)>,
}

impl<'t> Plans<'t> {
    fn new(tree: &'t Tree) -> Self {
        let (definitions, names, rows, met) = Default::default();
        Self { tree, definitions, names, rows, met }
    }

    /// Adds the rows for the cases at the position `index`, and returns the name of the plan that
    /// leads to it. In the game, the certificate's revolutionaries stand in the given `order`.
    fn follow(&mut self, index: usize, turnings: &[Turning], order: &[usize]) -> String {
        let (tree, place) = (self.tree, |cell| turned_back(turnings, cell));
        let position = &tree.positions[index];
        let rebels = Vec::from_iter(order.iter().map(|&i| place(position[i])));
        for case in tree.cases.iter().filter(|case| case.position == index) {
            let mut spies = Vec::from_iter(case.spies.iter().map(|&spy| place(spy)));
            spies.sort();
            if self.met.insert((rebels.clone(), spies.clone())) {
                let turning = (Turn(case.symmetry.0), Cell::corners(position.iter().copied()));
                let turnings = [turnings, &[turning]].concat();
                let mut order = Vec::new();
                for &rebel in &rebels {
                    let is_there = |i: &usize| turned_back(&turnings, position[*i]) == rebel;
                    order.extend((0..position.len()).filter(is_there).find(|i| !order.contains(i)));
                }
                let plan = self.follow(case.next, &turnings, &order);
                self.rows.push(format!("({},\n    {}, {plan})", cells(&rebels), cells(&spies)));
            }
        }
        let threat = |Threat { meetings, .. }: &Threat| {
            let goal = |i: &usize| {
                let meeting = meetings.iter().find(|meeting| meeting.who.contains(i));
                place(meeting.map_or(position[*i], |meeting| meeting.at))
            };
            let mut in_turn = Vec::from_iter(meetings);
            in_turn.sort_by_key(|meeting| meeting.rounds);
            let text =
                |Meeting { at, rounds, .. }: &Meeting| format!("Meeting {} {rounds}", place(*at));
            let (goals, meetings) = (order.iter().map(goal), in_turn.into_iter().map(text));
            format!("Threat {}\n     {}", Coq.list(goals), Coq.list(meetings))
        };
        let threats = tree.threats.iter().filter(|threat| threat.position == index).map(threat);
        let plan = format!("Plan {}\n  {}", cells(&rebels), Coq.column(threats));
        let name = self.names.entry(plan).or_insert_with_key(|plan| {
            let name = format!("plan_{}", self.definitions.len());
            self.definitions.push(Coq.define(&name, plan));
            name
        });
        name.clone()
    }
}
