//! The keys that models of every kind share.

use std::cmp::Ordering;
use std::fmt;

use rustc_hash::FxHashSet;

use super::{Comparison, Diagnostic, Fields, Node, Scope, Shared, Statement};
use crate::check::Named;
use crate::check::exact::Rational;

pub(crate) const COMMON_KEYS: [&str; 11] = [
    "kind", "title", "source", "params", "define", "data", "include", "assumes", "expect",
    "for_all", "symbols",
];

#[derive(Clone, Debug, Default)]
pub(crate) struct Header {
    pub(crate) title: Option<String>,
    pub(crate) source: Option<String>,
    pub(crate) params: Named<Rational>,
    pub(crate) assumes: Vec<String>,
    /// Empty when a parameter is overridden.
    pub(crate) expect: Named<Expectation>,
}

/// What a model says that one of its results is.
#[derive(Clone, Debug)]
pub(crate) enum Expectation {
    Number(Comparison, Rational),
    /// An order with an irrational number, which lies between these two, and its text.
    Enclosed(Comparison, [Rational; 2], String),
    Word(String),
}

impl Header {
    /// Reads all but `expect`, which needs the kind's results.
    pub(crate) fn read(
        fields: &Fields,
        shared: &Shared,
        overrides: &[(String, String)],
    ) -> Result<(Self, Scope), Diagnostic> {
        let text = |key| fields.get(key).filter(|node| !node.is_empty()).map(sentence).transpose();
        let assumes = fields.get("assumes").map_or(&[][..], Node::one_or_many);
        let (scope, params) = Scope::new(fields, shared, overrides)?;
        let header = Self {
            title: text("title")?,
            source: text("source")?,
            params,
            assumes: assumes.iter().map(sentence).collect::<Result<_, _>>()?,
            expect: Named::default(),
        };
        Ok((header, scope))
    }
}

/// Text on one line, however it was wrapped. To YAML, `- name: text` is a map; here it is text.
fn sentence(node: &Node) -> Result<String, Diagnostic> {
    let text = match node.entries() {
        Ok([(name, text)]) => format!("{}: {}", name.text()?, text.text()?),
        _ => node.text()?.to_owned(),
    };
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    Ok(words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "))
}

impl Expectation {
    /// Reads `expect`, whose keys must be among `results`.
    pub(crate) fn read_all(
        fields: &Fields,
        results: &[String],
        scope: &mut Scope,
    ) -> Result<Named<Self>, Diagnostic> {
        let exact: FxHashSet<_> = results.iter().collect();
        let read = |(key, node): &(Node, Node)| {
            let names = results.iter().map(|name| (name.as_str(), name));
            let name = exact.get(&key.text()?.to_owned()).copied();
            let name = name.map_or_else(|| key.choose("result", names), Ok)?;
            let all = Self::relations(node)?.into_iter();
            all.map(|text| Ok((name.clone(), Self::read(node, &text, scope)?))).collect()
        };
        let all = fields.entries("expect")?.iter().map(read).collect::<Result<Vec<Vec<_>>, _>>()?;
        Ok(Named(all.concat()))
    }

    /// The relations under `node`, each with its sign. `low..high` and `[low, high]` are two.
    pub(crate) fn relations(node: &Node) -> Result<Vec<String>, Diagnostic> {
        let has_sign =
            |text: &&str| text.starts_with(|c| "<>=≤≥≠⩽⩾".contains(c)) || text.starts_with("!=");
        let texts = match node.is_list() {
            true => node
                .list()?
                .iter()
                .map(|item| item.text().map(str::trim))
                .collect::<Result<_, _>>()?,
            false => vec![node.text()?.trim()],
        };
        let is_outermost = |(low, _): &(&str, &str)| {
            !low.is_empty()
                && low.matches(['(', '[', '{']).count() == low.matches([')', ']', '}']).count()
        };
        let range = texts.first().and_then(|text| text.split_once("..")).filter(is_outermost);
        Ok(match (&texts[..], range) {
            ([_, ..], _) if texts.iter().all(has_sign) => {
                texts.iter().map(|&text| text.into()).collect()
            }
            (&[low, high], _) | (&[_], Some((low, high))) if !texts.iter().any(has_sign) => {
                vec![format!(">= {low}"), format!("<= {high}")]
            }
            ([text], _) if !node.is_list() => vec![format!("= {text}")],
            _ => return Err(node.error("expected an interval `low..high`, or a list of relations")),
        })
    }

    fn read(node: &Node, relation: &str, scope: &mut Scope) -> Result<Self, Diagnostic> {
        let (text, compared) = (node.text().unwrap_or_default().trim(), format!("0 {relation}"));
        let parsed =
            scope.parse(&Node::detached(&compared)).and_then(|expr| scope.statement(&expr));
        match parsed {
            Ok(Statement::Chain(links, None)) if links.len() == 1 => {
                Ok(Self::Number(links[0].1, links[0].2.clone()))
            }
            _ if relation.starts_with('=')
                && text.starts_with(|c: char| c.is_alphabetic() || c == '(') =>
            {
                Ok(Self::Word(text.to_owned()))
            }
            Err(error) => {
                match scope.parse(&Node::detached(&compared)).and_then(|expr| scope.enclosed(&expr))
                {
                    Ok(Some((how, ends))) => Ok(Self::Enclosed(how, ends, relation.to_owned())),
                    other => Err(node.error(other.err().unwrap_or(error).message())),
                }
            }
            Ok(_) => Err(node.error("expected a value, or one relation such as \">= 1/2\"")),
        }
    }

    /// It with each end of its enclosure in the place of the number. What is true of both is true of it.
    pub(crate) fn ends(&self) -> [Self; 2] {
        match self {
            Self::Enclosed(how, ends, _) => ends.clone().map(|end| Self::Number(*how, end)),
            _ => [self.clone(), self.clone()],
        }
    }

    pub(crate) fn is_met_by(&self, result: &str) -> bool {
        match self {
            Self::Number(comparison, expected) => match result {
                "infinity" => comparison.holds(Ordering::Greater),
                "minus infinity" => comparison.holds(Ordering::Less),
                _ => result
                    .parse::<Rational>()
                    .is_ok_and(|value| comparison.holds(value.cmp(expected))),
            },
            Self::Enclosed(..) => self.ends().iter().all(|end| end.is_met_by(result)),
            Self::Word(word) => {
                let squeezed = |text: &str| text.replace(char::is_whitespace, "").to_lowercase();
                squeezed(word) == squeezed(result)
            }
        }
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(Comparison::Equal, number) => write!(f, "{number}"),
            Self::Number(comparison, number) => write!(f, "{} {number}", comparison.symbol()),
            Self::Enclosed(.., text) | Self::Word(text) => f.write_str(text),
        }
    }
}
