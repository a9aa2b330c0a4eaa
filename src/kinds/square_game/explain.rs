//! The theorems about the real game, with the certificate's numbers in their proofs.

use super::tables;
use crate::check::exact::Rational;
use crate::check::kinds::lp::witness::NamedCase;
use crate::check::kinds::square_game::cluster::clusters;
use crate::check::kinds::square_game::plan::{CONSTANTS, Plan};
use crate::check::kinds::square_game::{SquareGame, Witness, lower, upper};
use crate::check::{Kind, Model};
use crate::kinds::{Explanation, Proof, Prover};
use crate::present::{Document, Text, commas, list, math, name, text};

const GAME: &str = "A constructor and a destructor take turns to place unit squares on a rectangular board, \
    parallel to its sides and with disjoint interiors, until none fits.";

#[rustfmt::skip]
const LEMMAS: [(&str, &str); 6] = [
    ("line", "On each axis, a move meets one target or two adjacent ones."),
    ("four", "A cluster has capacity at most 3, and so a cradle at most 6."),
    ("reply", "A cluster of capacity 3 has a legal move beside its square, in line with the target."),
    ("after", "Such a move leaves capacity at most 1."),
    ("side", "A cradle of capacity 5 or 6 has a legal side move: beside its square, in line with both targets."),
    ("merge", "After a side move, whatever meets the near target meets the far one."),
];

fn leaves(witness: &upper::Witness, lemma: &str) -> usize {
    let cases = witness.lemmas.claims.as_ref().and_then(|claims| claims.get(lemma)?.cases.as_ref());
    cases.into_iter().flatten().filter(|case| matches!(case, NamedCase::Empty(_))).count()
}

fn number(witness: &lower::Witness, name: &str) -> Rational {
    witness.numbers.iter().find(|(key, _)| *key == name).map(|(_, x)| x).unwrap_or_default()
}

/// Each window's nodes with their shares.
fn windows(plan: &Plan, witness: &lower::Witness) -> Vec<String> {
    let window =
        |(k, nodes): (usize, &Vec<(_, _)>)| {
            commas(nodes.iter().map(|(node, _)| {
                format!("{node}: {}", number(witness, &format!("share {k} {node}")))
            }))
        };
    (1..).zip(&plan.windows).map(window).collect()
}

pub(super) fn summary(game: &SquareGame, witness: &Witness) -> Document {
    let mut document = Document::default();
    match (game, witness) {
        (SquareGame::Constructor(plan), Witness::Constructor(witness)) => {
            document.paragraph(commas(
                CONSTANTS.map(|name| format!("{name} = {}", number(witness, name))),
            ));
            if plan.windows.iter().flatten().any(|(_, share)| share.is_none()) {
                windows(plan, witness)
                    .into_iter()
                    .for_each(|line| _ = document.paragraph(format!("shares {line}")));
            }
            let states: usize = witness.games.iter().map(|game| game.table.len()).sum();
            let clusters = clusters(plan).map_or(0, |all| all.len());
            document.paragraph(format!(
                "{clusters} clusters, covered by {} local games with {states} states",
                witness.games.len()
            ));
        }
        (_, Witness::Destructor(witness)) => {
            document.paragraph(format!(
                "cases of the lemmas: {}",
                commas(LEMMAS.map(|(lemma, _)| format!("{lemma} {}", leaves(witness, lemma))))
            ));
        }
        _ => {}
    }
    document
}

pub(super) fn explain(game: &SquareGame, proof: &Proof<SquareGame>) -> Explanation {
    let mut statement = Document::default();
    statement.paragraph(GAME).paragraph(&proof.conclusion.statements[0]);
    let proof = match (game, proof.witness) {
        (SquareGame::Constructor(plan), Witness::Constructor(witness)) => from_below(plan, witness),
        (&SquareGame::Destructor { cradles }, Witness::Destructor(witness)) => {
            from_above(cradles, witness, proof.model)
        }
        _ => Document::default(),
    };
    Explanation { statement, proof }
}

fn from_above(cradles: bool, witness: &upper::Witness, model: &Model) -> Document {
    let (mut proof, system) = (Document::default(), upper::components(cradles));
    proof.paragraph(
        "On a side of length 2k, lay k unit intervals with k + 1 equal gaps. Their products are the M/4 targets. \
         The capacity of some targets is the most further moves, legal together, that each meet one of them. A \
         target is intact while no square meets it. A cluster is a target with a placed square that meets it, and \
         a cradle is two adjacent targets with a placed square that meets both; their types give their capacities.",
    );
    proof.paragraph("Each lemma is a formula over linear comparisons, and each of its cases ends in a contradictory sum of them.");
    proof.table(
        ["lemma", "cases"],
        LEMMAS.map(|(lemma, _)| vec![name(lemma), leaves(witness, lemma).into()]),
    );
    proof.list(LEMMAS.map(|(lemma, says)| text![name(lemma), ": ", says]));
    proof.paragraph(text![
        "A new square lowers the capacity of each component that it meets, and raises none. The intact targets that \
         the constructor meets lie in a 2 × 2 block, and become clusters",
        if cradles { ", or cradles where they are adjacent. If they are just two diagonal ones, he also meets an older component." } else { "." },
        " The destructor covers an intact target exactly while there is one, and then makes the moves of the \
         lemmas. So every real turn is a turn of the following game, and both end together.",
    ]);
    let conclusion = &system.check(&witness.components).unwrap_or_default();
    let inner = system.explain(&Proof { witness: &witness.components, conclusion, model });
    proof.heading("The game of components").append(inner.statement).append(inner.proof);
    proof
}

fn from_below(plan: &Plan, witness: &lower::Witness) -> Document {
    let mut proof = Document::default();
    let [tau, beta, kappa, d] = CONSTANTS.map(|name| number(witness, name));
    proof.paragraph(
        "Cut the board into unit tiles (i, j). One is even if i and j are both odd, odd if both are even, and else \
         general; their prices are 0, 1/2 and 1. A tile is active while no square meets it, and the constructor \
         always covers an active tile exactly. Node (x, y) is the even tile (2x + 1, 2y + 1), and is lost if the \
         destructor takes it. A threat is a block of 2 × 2 tiles in which he could take two generals at once.",
    );
    let pairs = plan.pairs.iter().map(|[u, v]| format!("{u} with {v}"));
    proof.paragraph(text![
        "Repeat these pairs and windows every ",
        plan.period as usize,
        " nodes on both axes. Pair ",
        list(pairs),
        ". The windows, with a share for each node and with their minima, follow. Let ",
        math("τ = "),
        tau,
        ", ",
        math("β = "),
        beta,
        ", ",
        math("κ = "),
        &kappa,
        " and ",
        math("d = "),
        d,
        ".",
    ]);
    proof.list(
        (1..)
            .zip(windows(plan, witness))
            .map(|(k, line)| text![line, "; minimum ", number(witness, &format!("window {k}"))]),
    );
    proof.paragraph(text![
        "While a node is active, the constructor answers a lost node with its partner. The lost nodes then fall into \
         clusters, of ", clusters(plan).map_or(0, |all| all.len()), " sorts. The certificate covers the threats of each \
         by the local games below, in which a triple is an end, a middle and an end. Each game has a table of potentials ",
        math("p"), " and heats ", math("h ≤ τ − 1"), ".",
    ]);
    let rows = witness.games.iter().map(|game| {
        let triples = commas(game.rules.triples.iter().map(|[f, z, g]| format!("{f} {z} {g}")));
        vec![
            Text::from(triples),
            commas(&game.rules.inner).into(),
            game.table.len().into(),
            tables::value(game, &kappa).into(),
        ]
    });
    proof.table(["triples", "inner", "states", "value"], rows);
    proof.paragraph(text![
        "Let ", math("V"), " be the number of moves made, plus the price of the active tiles, plus the sum of ", math("p"),
        ". Each cluster is worth at least ", math("d"), " for each of its nodes and ", math("β"),
        " for each of its edges inside a window. Summed over the windows, this makes ", math("V"),
        " at least the bound at the constructor's next turn. He then plays in a hottest game, and by the tables ", math("V"),
        " never falls from one of his turns to the next. Once no threat is left, he takes first the odd tiles that have \
         an active neighbour, and the game lasts at least ", math("V"),
        " moves. The page “The two bounds on the square game” of boundcert's manual has each step in full.",
    ]);
    proof
}
