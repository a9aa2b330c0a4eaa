//! The function `rules`, which says who moves at a position and what the moves are.

use std::collections::HashSet;

use super::super::{Coq, define_rows};
use super::language::{Translated, Translator, atom, filled, fraction, literal, rule_number};
use super::rows::Row;
use crate::check::Named;
use crate::check::kinds::game::OwnGame;
use crate::check::kinds::game::model::{MoveRule, PositionRule};
use crate::check::kinds::game::moves::Move;
use crate::check::language::Expr;

/// The model's definitions and rules as functions, or what stands in the way.
pub(super) fn translated(game: &OwnGame) -> Translated<Vec<String>> {
    let mut translator = Translator::new(game);
    let cases = game.rules.iter().map(|rule| case(game, &mut translator, rule));
    let cases = cases.collect::<Translated<String>>()?;
    let body = format!("match position with\n{cases}  | _ => Node Min false 0 []\n  end");
    let heading = Coq.comment(["The model's rules, translated into functions, so that Coq itself works out \
         every move. A name of the model ends in _ if it is global, and in ' if it is local. A graph \
         or another constant that has no function above stands as its value."]);
    let rules = Coq.define("rules (position : value) : node", &body);
    Ok([vec![heading], translator.definitions, vec![rules]].concat())
}

fn case(game: &OwnGame, translator: &mut Translator, rule: &PositionRule) -> Translated {
    let head = format!(
        "{}({})",
        rule.name,
        Vec::from_iter(rule.parameters.iter().map(|name| &**name)).join(", ")
    );
    let (parameters, body) = translator.function(&rule.parameters, |translator| {
        translator.each(&rule.lets, &mut |translator| {
            let goal = rule.goal.as_ref().map(|goal| translator.condition(goal)).transpose()?;
            let last = amount(translator, rule.last.as_ref(), "0")?;
            let moves = rule.moves.iter().zip(&rule.written.1).map(|(step, written)| {
                let code = filled("        ", &format!("({})", moves(translator, step)?));
                Ok(format!("\n      {}\n      {code}", remark("", written)))
            });
            let moves = moves.collect::<Translated<Vec<_>>>()?.join(" ++");
            let moves = if moves.is_empty() { "[]".to_owned() } else { format!("({moves})") };
            let node = format!("Node {:?} false {last} {moves}", rule.player);
            Ok(match goal {
                Some(goal) => {
                    format!("if {goal} then Node {:?} true 0 [] else\n    {node}", rule.player)
                }
                None => node,
            })
        })
    })?;
    let (first, rest) = body.split_once('\n').unwrap_or((&body, ""));
    Ok(format!(
        "  {}\n  | Position {} {} =>\n    {}\n{rest}\n",
        remark(&head.replace("()", ""), &rule.written.0),
        rule_number(game, rule.name),
        Coq.list(parameters),
        filled("    ", first),
    )
    .replace("\n\n", "\n"))
}

/// The model's own text, as a comment.
fn remark(head: &str, written: &Named<String>) -> String {
    let keys = written.iter().map(|(key, text)| format!("{key}: {text}"));
    let parts = [head.to_owned()].into_iter().filter(|head| !head.is_empty()).chain(keys);
    Coq.comment([Vec::from_iter(parts).join("; ")]).replace('\n', "\n      ")
}

fn amount(translator: &mut Translator, expr: Option<&Expr>, default: &str) -> Translated {
    expr.map_or(Ok(default.to_owned()), |expr| {
        Ok(format!("(rational {}%model)", atom(translator.value(expr)?)))
    })
}

fn moves(translator: &mut Translator, rule: &MoveRule) -> Translated {
    translator.each(&rule.loops, &mut |translator| {
        translator.each(&rule.lets, &mut |translator| {
            let step = format!(
                "[Move {} {} {} {}]",
                atom(translator.value(&rule.to)?),
                amount(translator, rule.pays.as_ref(), "0")?,
                amount(translator, rule.takes.as_ref(), "1")?,
                amount(translator, rule.weight.as_ref(), "1")?,
            );
            Ok(match &rule.condition {
                Some(condition) => {
                    format!("if {} then {step} else []", translator.condition(condition)?)
                }
                None => step,
            })
        })
    })
}

/// The positions that the strategies meet, each with the moves that boundcert has worked out.
pub(super) fn listed(game: &OwnGame, rows: &[Row], cause: &str) -> Vec<String> {
    let heading = Coq.comment([format!(
        "The model's rules are NOT translated, because of {cause}. They are listed instead, at the \
         positions that the strategies meet. That no move is missing or wrong here rests on \
         boundcert, and Coq does not check it."
    )]);
    let step = |Move { to, pays, takes, weight, .. }: &Move| {
        let [pays, takes, weight] = [pays, takes, weight].map(|amount| atom(fraction(amount)));
        format!("Move ({}) {pays} {takes} {weight}", literal(game, to))
    };
    let mut seen = HashSet::new();
    let lines = rows.iter().filter(|row| seen.insert(&row.position)).map(|row| {
        let (position, moves) =
            (literal(game, &row.position), Coq.list(row.moves.iter().map(step)));
        let last = atom(fraction(&row.last));
        format!("({position}, Node {:?} {} {last}\n    {moves})", row.player, row.is_goal)
    });
    let listing = define_rows("listing", &Vec::from_iter(lines), |lines| Coq.column(lines));
    vec![heading, listing, Coq.define("rules : value -> node", "listed_in listing")]
}
