//! The constructor's bound: a plan and its witness, as data for the rules in `lower/`.
//!
//! Those rules grant the destructor the whole 2 × 2 block at each node that he takes. So they ask
//! for a part of what the checker does: of its labels only the live ones and those with one credit
//! less, and no game that starts with an inner name gone. Every verified witness passes them.

use std::collections::{BTreeSet, HashMap};

use num_bigint::BigInt;

use super::super::define_rows;
use super::{Coq, Development, formula, theorem};
use crate::check::exact::{Rational, lcm, q};
use crate::check::grid::Cell;
use crate::check::kinds::square_game::cluster::{Cluster, LIVE, clusters};
use crate::check::kinds::square_game::local::{Entry, LocalGame, State};
use crate::check::kinds::square_game::lower::{Group, Witness};
use crate::check::kinds::square_game::plan::Plan;
use crate::render::export::bug;

/// In order of dependence.
const RULES: [&str; 17] = [
    include_str!("lower/sums.v"),
    include_str!("lower/points.v"),
    include_str!("lower/tiles.v"),
    include_str!("lower/board.v"),
    include_str!("lower/closing.v"),
    include_str!("lower/systems.v"),
    include_str!("lower/middle.v"),
    include_str!("lower/tables.v"),
    include_str!("lower/groups.v"),
    include_str!("lower/plans.v"),
    include_str!("lower/windows.v"),
    include_str!("lower/losses.v"),
    include_str!("lower/covers.v"),
    include_str!("lower/clusters.v"),
    include_str!("lower/count.v"),
    include_str!("lower/opening.v"),
    include_str!("lower/bound.v"),
];

/// `result` gives the verified results by name.
pub(super) fn development(
    plan: &Plan,
    witness: &Witness,
    result: impl Fn(&str) -> Rational,
) -> Result<Development, String> {
    let side = 2 * plan.period;
    let theorem = |(first, constant): (&str, &str)| {
        let terms = ["value", "per_width", "per_height", constant].map(&result);
        let bound = formula(terms.iter().zip([" * m * n", " * m", " * n", ""]));
        let [area, width, height, constant] = terms;
        let rule = format!(
            "Bound.lower_bound _ Certificate.checked {first} {side} ({area}) ({width}) ({height}) ({constant})"
        );
        theorem(
            side,
            first,
            ("lasts", "the constructor can make the game last at least"),
            &bound,
            &rule,
        )
    };
    let starts = [("Constructor", "constant_first"), ("Destructor", "constant_second")];
    Ok(Development {
        model: Vec::new(),
        rules: RULES.to_vec(),
        certificate: certificate(plan, witness)?,
        theorems: starts.map(theorem).into(),
    })
}

fn certificate(plan: &Plan, witness: &Witness) -> Result<Vec<String>, String> {
    let covers: HashMap<_, _> =
        witness.covers.iter().map(|(name, groups)| (&**name, &groups[..])).collect();
    let cover = |cluster: &Cluster| covers.get(&*cluster.to_string()).copied().unwrap_or_default();
    let mut live = clusters(plan).map_err(bug)?;
    live.retain(|cluster| cluster.0.values().all(|label| LIVE.contains(label)));
    let robbed = LIVE.map(|mut label| {
        label.iter_mut().filter(|letter| **letter == b'c').take(1).for_each(|c| *c = b'o');
        Cluster([(Cell(0, 0), label)].into())
    });
    let used: BTreeSet<_> = live.iter().chain(&robbed).flat_map(cover).map(|g| g.0).collect();
    let groups = |cluster: &Cluster| {
        let group = |Group(game, tiles): &Group| {
            format!("({}%nat, {})", used.range(..game).count(), Coq.list(tiles))
        };
        Coq.list(cover(cluster).iter().map(group))
    };
    let case = |cluster: &Cluster| {
        let node = |(node, label): (&Cell, &[u8; 4])| {
            format!("({node}, ({}, {}))", label[0] == b'a', label[1] == b'a')
        };
        format!("({},\n    {})", Coq.list(cluster.0.iter().map(node)), groups(cluster))
    };

    let numbers = Numbers::new(witness);
    let games =
        used.iter().enumerate().flat_map(|(k, &game)| numbers.game(k, &witness.games[game]));
    let head = [
        "Module Certificate.\nImport Tiles Tables Plans Covers.\nLocal Open Scope Z_scope.".into(),
        Coq.comment([format!("A move counts as {}.", numbers.unit)]),
        numbers.units(),
        numbers.plan(plan),
    ];
    let whole = format!(
        "{{| Bound.games := {};\n     Bound.clusters := clusters; Bound.robbed_covers := robbed |}}",
        Coq.list((0..used.len()).map(|k| format!("game_{k}")))
    );
    let tail = [
        define_rows(
            "clusters : list (cluster * list group)",
            &Vec::from_iter(live.iter().map(case)),
            |part| Coq.column(part),
        ),
        Coq.define("robbed : list (list group)", &Coq.column(robbed.iter().map(groups))),
        Coq.define("certificate", &whole),
        "Lemma checked : @Bound.check units plan certificate = true.\nProof. Exact.run. Qed."
            .into(),
        "End Certificate.".into(),
    ];
    Ok(head.into_iter().chain(games).chain(tail).collect())
}

/// The witness's numbers, as whole multiples of one unit.
struct Numbers {
    named: HashMap<String, Rational>,
    /// How many of them make a move.
    unit: Rational,
}

impl Numbers {
    fn new(witness: &Witness) -> Self {
        let named: HashMap<_, _> = witness.numbers.iter().map(|(k, x)| (k.clone(), x)).collect();
        let entries = witness.games.iter().flat_map(|game| &game.table);
        let all = entries.flat_map(|(_, Entry(p, h, _))| [p, h]).chain(named.values());
        let unit = all.fold(BigInt::from(2), |unit, x| lcm(&unit, &x.denom())).into();
        Self { named, unit }
    }

    fn whole(&self, x: &Rational) -> Rational {
        x * &self.unit
    }

    /// One that the witness leaves out is 0.
    fn get(&self, name: &str) -> Rational {
        self.named.get(name).map(|x| self.whole(x)).unwrap_or_default()
    }

    fn units(&self) -> String {
        let (half, hottest) = (self.whole(&q(1, 2)), self.get("tau") - &self.unit);
        Coq.define(
            "units",
            &format!("{{| half := {half}; hottest := {hottest}; sensible := eq_refl |}}"),
        )
    }

    fn plan(&self, plan: &Plan) -> String {
        let window = |(number, nodes): (usize, &Vec<(Cell, _)>)| {
            let share = |(node, _): &(Cell, _)| {
                format!("({node}, {})", self.get(&format!("share {number} {node}")))
            };
            let field = |(Cell(x, y), _): &(Cell, _)| {
                Cell(x.div_euclid(plan.period), y.div_euclid(plan.period))
            };
            let (low, high) = Cell::corners(nodes.iter().map(field));
            let least = self.get(&format!("window {number}"));
            format!("Window {} ({least}) {low} {high}", Coq.list(nodes.iter().map(share)))
        };
        let per_node = self.get("d") - self.get("tau") + self.whole(&q(5, 2));
        let fields = [
            format!("period := {}; has_period := eq_refl", plan.period),
            format!("pairs := {}", Coq.list(plan.pairs.iter().map(|[u, v]| format!("({u}, {v})")))),
            format!("windows :=\n  {}", Coq.column((1..).zip(&plan.windows).map(window))),
            format!("beta := {}; per_node := {per_node}", self.get("beta")),
        ];
        Coq.define("plan", &format!("{{| {} |}}", fields.join(";\n  ")))
    }

    /// Without the states that have a name or a triple which the game has not.
    fn game(&self, k: usize, LocalGame { rules, table }: &LocalGame) -> [String; 2] {
        let State(names, triples) = rules.full();
        let rows = table.iter().filter(|(State(a, q), _)| a & !names == 0 && q & !triples == 0);
        let row = |(State(a, q), Entry(p, h, x)): &(State, Entry)| {
            format!("({a}, {q}, {}, {}, {})", self.whole(p), self.whole(h), x.map_or(-1, i32::from))
        };
        let triples = Coq.list(rules.triples.iter().map(|[f, z, g]| format!("Triple {f} {z} {g}")));
        let game = format!("decode {triples}%N {}%N rows_{k}", Coq.list(&rules.inner));
        [
            define_rows(&format!("rows_{k}"), &Vec::from_iter(rows.map(row)), |part| {
                Coq.list(part)
            }),
            Coq.define(&format!("game_{k}"), &game),
        ]
    }
}
