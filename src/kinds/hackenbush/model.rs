//! The keys of a Hackenbush graph.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::check::{self, Witness};
use crate::kernel::{Conclusion, Input, Kind, Rejection};
use crate::model::{Diagnostic, Node, Scope, Value};

const FORM: &str = "write `edges: [[ground, a], [a, b]]`, or an expression for a list of pairs";

/// The number of the root vertex.
pub(super) const ROOT: usize = 0;

/// Which certificate the prover writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Auto,
    Table,
    Tree,
}

pub(super) struct Hackenbush {
    /// The names of the vertices, the root first.
    pub(super) names: Vec<String>,
    /// As listed. Outside the program the first edge has the number 1.
    pub(super) edges: Vec<[usize; 2]>,
    #[cfg_attr(not(feature = "prover"), expect(dead_code, reason = "a hint to the prover"))]
    pub(super) method: Method,
}

impl Kind for Hackenbush {
    const NAME: &'static str = "hackenbush";
    const KEYS: &'static [&'static str] = &["root", "edges", "method"];
    const RESULTS: &'static [&'static str] = &["value", "winner"];
    type Witness = Witness;

    fn load(input: &mut Input) -> Result<Self, Diagnostic> {
        let (root, list) = (input.fields.require("root")?, input.fields.require("edges")?);
        let methods = [("auto", Method::Auto), ("table", Method::Table), ("tree", Method::Tree)];
        let method = input.fields.get("method").map(|node| node.choose("method", methods));
        let method = method.unwrap_or(Ok(Method::Auto))?;
        let pairs = read_pairs(list, &mut input.scope)?;
        let mut names = vec![root.text()?.to_owned()];
        let mut numbers = FxHashMap::from_iter([(root.text()?, ROOT)]);
        let mut edges = Vec::with_capacity(pairs.len());
        for pair in &pairs {
            edges.push(pair.each_ref().map(|name| {
                *numbers.entry(name).or_insert_with(|| {
                    names.push(name.to_string());
                    names.len() - 1
                })
            }));
        }
        if !edges.iter().any(|ends| ends.contains(&ROOT)) {
            let error = root.error(format!("the root `{}` is on no edge", names[ROOT]));
            return Err(error.suggest(&names[ROOT], &names[1..]));
        }
        let graph = Self { names, edges, method };
        if let Some(edge) = graph.first_floating_edge() {
            let node = list.list().ok().filter(|items| items.len() == graph.edges.len());
            input.warnings.push(node.map_or(list, |items| &items[edge]).error(format!(
                "{} has no path to the root: it and any others like it are left out",
                graph.describe(edge)
            )));
        }
        Ok(graph)
    }

    fn meaning(&self) -> impl Serialize {
        (&self.names, &self.edges)
    }

    fn check(&self, witness: &Witness) -> Result<Conclusion, Rejection> {
        check::check(self, witness)
    }
}

impl Hackenbush {
    /// Such as `edge 3 (a – b)`.
    pub(super) fn describe(&self, edge: usize) -> String {
        let [a, b] = self.edges[edge].map(|end| &self.names[end]);
        format!("edge {} ({a} – {b})", edge + 1)
    }

    /// By union and find, with the least vertex of each part as its leader.
    fn first_floating_edge(&self) -> Option<usize> {
        fn leader(above: &mut [usize], mut vertex: usize) -> usize {
            while above[vertex] != vertex {
                above[vertex] = above[above[vertex]];
                vertex = above[vertex];
            }
            vertex
        }
        let mut above: Vec<_> = (0..self.names.len()).collect();
        for ends in &self.edges {
            let [a, b] = ends.map(|end| leader(&mut above, end));
            above[a.max(b)] = a.min(b);
        }
        self.edges.iter().position(|ends| leader(&mut above, ends[0]) != ROOT)
    }
}

/// The names at the ends of each edge.
fn read_pairs<'n>(list: &'n Node, scope: &mut Scope) -> Result<Vec<[Cow<'n, str>; 2]>, Diagnostic> {
    if list.list().is_ok_and(|items| items.is_empty() || items.iter().any(Node::is_list)) {
        let pair = |edge: &'n Node| match edge.one_or_many() {
            [a, b] => Ok([a.text()?.into(), b.text()?.into()]),
            _ => Err(edge.error("an edge is a list of its two ends").help(FORM)),
        };
        return list.list()?.iter().map(pair).collect();
    }
    let value = scope.value(list).map_err(|error| error.help(FORM))?;
    let pair = |edge: &Value| match edge.items() {
        Ok([a, b]) => Ok([a, b].map(|end| end.to_string().into())),
        _ => Err(list.error("an edge is a pair of ends").help(FORM)),
    };
    value.items().map_err(|cause| list.error(cause).help(FORM))?.iter().map(pair).collect()
}
