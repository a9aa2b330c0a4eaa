//! The theorems of the kinds `counter-game` and `potential`.

use std::iter::repeat_n;

use super::{Coq, Development, EXACT, NAMES, quoted, strings};
use crate::check::Names;
use crate::check::exact::Rational;
use crate::check::kinds::amount::Amount;
use crate::check::kinds::counter_game::model::{CounterGame, Move};
use crate::check::kinds::potential::check::{h, p};
use crate::check::kinds::potential::model::{Spill, System, Type};
use crate::check::kinds::{counter_game, potential};
use crate::render::export::assistant::Theorem;
use crate::render::export::linear::Linear;
use crate::render::export::{bug, linear};

pub(super) fn counter_game(
    game: &CounterGame,
    witness: &counter_game::check::Witness,
) -> Result<Development, String> {
    let checked = game.checked(witness).map_err(bug)?;
    let counters = || game.counters.iter().enumerate();
    let numbered = |terminal_only: bool| {
        let chosen = counters().filter(|(_, counter)| counter.terminal || !terminal_only);
        Coq.list(chosen.map(|(c, counter)| format!("{} {c}", Coq.label(&counter.name)))) + "%nat"
    };
    let budgets = game.counters.iter().map(|counter| {
        let Amount { slope, constant } = &counter.budget;
        format!("{} ({slope}, {constant})", Coq.label(&counter.name))
    });
    let line = |any: &Move| format!("{} {}", Coq.list(&any.takes), Coq.label(&any.name));
    let model = vec![
        include_str!("counter_game.v").to_owned(),
        Coq.define("counters", &numbered(false)),
        Coq.define("terminal", &numbered(true)),
        Coq.define("budgets", &Coq.column(budgets)),
        Coq.define("phases", &Coq.column(checked.phases.iter().copied().map(line))),
        Coq.define("moves", &Coq.column(game.moves.iter().map(line))),
    ];

    let prices = &checked.phase_prices;
    let heats = (0..prices.len()).map(|i| -prices[i..].iter().sum::<Rational>());
    let certificate = vec![
        Coq.define("prices", &Coq.list(&checked.prices)),
        Coq.define("heats", &Coq.list(heats)),
    ];
    let (period, game) = (game.period(), "counters terminal phases moves");
    let theorem = |(first, bound): (&str, &Amount)| Theorem {
        name: format!("{}_starts", first.to_lowercase()),
        meaning: format!(
            "If the {} starts, the game lasts at least {bound} moves.",
            first.to_lowercase()
        ),
        statement: format!(
            "forall M : Q, multiple {period} M ->\n  lasts {game} {first} (start budgets M) ({})",
            formula(bound)
        ),
        proof: applied(
            &format!("Prices.long {game} prices heats (last heats 0) budgets {period} {first}"),
            bound,
        ),
    };
    let theorems = ["Constructor", "Destructor"].into_iter().zip(&checked.bounds).map(theorem);
    let rules = vec![EXACT, include_str!("prices.v")];
    Ok(Development { model, rules, certificate, theorems: theorems.collect() })
}

pub(super) fn potential(
    system: &System,
    witness: &potential::check::Witness,
) -> Result<Development, String> {
    if system.spills.iter().any(|spill| spill.forces) {
        return Err("export to Coq is not supported for a model with `forcing_spills`".into());
    }
    let (Some(table), None) = (&witness.table, &witness.conflict) else {
        return failing_table(system, witness);
    };
    let point = system.point(table).map_err(bug)?;
    let entry = |(t, this): (usize, &Type)| {
        format!("({}, ({}, {}))", quoted(&this.name), point[p(t)], point[h(t)])
    };
    let values = Coq.define("values", &Coq.column(system.types.iter().enumerate().map(entry)));
    let game = "live top move reply degrade spill";
    let theorem = |(first, bound): (&str, Amount)| Theorem {
        name: format!("{}_starts", first.to_lowercase()),
        meaning: format!(
            "If the {} starts, the destructor can end the game within {bound} moves.",
            first.to_lowercase()
        ),
        statement: format!(
            "forall M : Q, 0 <= M ->\n  ends_within {game} {first} (start counts M) ({})",
            formula(&bound)
        ),
        proof: applied(&format!("Potential.ends {game} values counts {first}"), &bound),
    };
    let theorems = ["Destructor", "Constructor"].into_iter().zip(system.bounds(&point));
    Ok(Development {
        model: components(system),
        rules: vec![EXACT, NAMES, include_str!("potential.v")],
        certificate: vec![values],
        theorems: theorems.map(theorem).collect(),
    })
}

fn components(system: &System) -> Vec<String> {
    let name = |t: usize| &system.types[t].name;
    let rule = |key: &str, targets: fn(&Type) -> &Vec<usize>| {
        let sources = system.types.iter().filter(|this| !targets(this).is_empty());
        let line = |this: &Type| {
            format!("({}, {})", quoted(&this.name), strings(targets(this).iter().map(|&u| name(u))))
        };
        Coq.define(&format!("{key} : table"), &Coq.column(sources.map(line)))
    };
    let spill = |Spill { tops, into, .. }: &Spill| {
        let into = into.iter().flat_map(|&(u, copies)| repeat_n(name(u), copies as usize));
        format!("({tops}%nat, {})", strings(into))
    };
    let count = |(t, Amount { slope, constant }): &(usize, Amount)| {
        format!("({}, {slope}, {constant})", quoted(name(*t)))
    };
    let live = system.types.iter().filter(|this| !this.dead).map(|this| &this.name);
    vec![
        include_str!("component_game.v").to_owned(),
        Coq.define("live : list string", &strings(live)),
        Coq.define("top", &quoted(system.top.map_or("", |top| name(top)))),
        rule("move", |this| &this.moves),
        rule("reply", |this| &this.replies),
        rule("degrade", |this| &this.degrades),
        Coq.define(
            "spill : list (nat * list string)",
            &Coq.column(system.spills.iter().map(spill)),
        ),
        Coq.define("counts : list (string * Q * Q)", &Coq.column(system.start.iter().map(count))),
    ]
}

/// A table that fails proves nothing about the game, so this theorem is about the rows.
fn failing_table(
    system: &System,
    witness: &potential::check::Witness,
) -> Result<Development, String> {
    let program = system.pinned(system.program());
    let rows = Names::new("row", program.rows.iter().map(|row| &row.name));
    let farkas = rows.vector(&witness.conflict.clone().unwrap_or_default()).map_err(bug)?;
    let meaning = "No potentials p and half-temperatures h that agree with the model's table \
                   meet all the rows of the potential method.";
    let linear = Linear::contradiction(&program, farkas, "table_fails", meaning)?;
    Ok(linear::development(Coq, &linear))
}

/// `9/16 * M + 5/4`.
fn formula(Amount { slope, constant }: &Amount) -> String {
    match constant {
        _ if constant.is_zero() => format!("{slope} * M"),
        _ if constant.is_negative() => format!("{slope} * M - {}", constant.abs()),
        _ => format!("{slope} * M + {constant}"),
    }
}

/// The proof by a `rule` that next takes the slope and the constant of the bound.
fn applied(rule: &str, Amount { slope, constant }: &Amount) -> String {
    let constant = match constant.is_negative() {
        true => format!("-({})", constant.abs()),
        false => constant.to_string(),
    };
    format!("intros M H.\n  apply ({rule}\n    ({slope}) ({constant}) M _ H); [ring | Exact.run].")
}
