//! A program as its author wrote it, with one line for each family.

use crate::check::kinds::lp::Lp;
use crate::check::kinds::lp::variables::GROUPS;
use crate::check::language::{COMMON_KEYS, Fields, Name, Node, Written, yaml};
use crate::check::{Kind, with_room};
use crate::present::{Document, Quoter, Text, list, math, name, symbol, text};

/// The most lines of one list, and the most parts of one line.
const MAX_LINES: usize = 60;
const MAX_PARTS: usize = 2_000;
/// The first definitions stand in a sentence, while they have no more parts than this.
const SHORT: usize = 10;

pub(crate) struct Quoted {
    /// "Put …. Let x ≥ 0 satisfy these rows."
    pub(crate) hypotheses: Document,
    pub(crate) objective: Text,
    pub(crate) claims: Vec<Text>,
    /// The model's own point and multipliers.
    pub(crate) witness: [Vec<Text>; 2],
    /// Each of the `relations`, after the objective.
    pub(crate) expected: Vec<Text>,
    pub(crate) has_families: bool,
}

impl Lp {
    /// `None` for the program of an LP or MPS file, and for one that is too long. The parameter
    /// `unknown` gets no value.
    pub(crate) fn quoted(
        &self,
        written: &Written,
        unknown: Option<Name>,
        relations: &[&str],
    ) -> Option<Quoted> {
        with_room(|| {
            let root = yaml::parse(&written.text).ok()?;
            let fields = root.fields(&[&COMMON_KEYS, Self::KEYS].concat()).ok()?;
            self.quote(&fields, &mut Quoter::new(written), unknown, relations)
        })
    }

    fn quote(
        &self,
        fields: &Fields,
        quoter: &mut Quoter,
        unknown: Option<Name>,
        relations: &[&str],
    ) -> Option<Quoted> {
        let groups = fields.get("variables")?.fields(&GROUPS).ok()?;
        let variables = self.variables(&groups, quoter)?;
        let goal = fields.get("minimize").or(fields.get("maximize"));
        let objective = goal.map_or(Some(0.into()), |goal| quoter.expression(goal))?;
        let rows = statements(fields.get("constraints"), "row", quoter)?;
        let claims = statements(fields.get("claims"), "claim", quoter)?;
        let expected = relations.iter().map(|text| quoter.relation(text)).collect::<Option<_>>()?;
        let parts = fields.get("witness").filter(|_| unknown.is_some());
        let parts = parts.and_then(|node| node.fields(&["primal", "dual"]).ok());
        let mut part = |key: &str| {
            let entry = |(head, value): &(Node, Node)| {
                let [head, range] =
                    if key == "primal" { quoter.variable(head) } else { quoter.row(head) }?;
                let sign = if key == "primal" { math(" = ") } else { ": ".into() };
                Some(text![head, sign, quoter.expression(value)?, range])
            };
            let entries = parts.as_ref().and_then(|parts| parts.entries(key).ok());
            entries.unwrap_or_default().iter().map(entry).collect::<Option<Vec<_>>>()
        };
        let witness = [part("primal")?, part("dual")?];
        let definitions = quoter.definitions(unknown);

        let lists = [&definitions, &variables, &rows, &claims, &vec![objective.clone()]];
        let fits = |lines: &&Vec<Text>| {
            lines.len() <= MAX_LINES && lines.iter().all(|line| line.inlines.len() <= MAX_PARTS)
        };
        lists.iter().all(fits).then_some(())?;
        let has_families = quoter.has_met_a_family;
        let mut hypotheses = Document::default();
        let short = definitions.iter().take_while(|line| line.inlines.len() <= SHORT).count();
        let (short, long) = (list(definitions[..short].to_vec()), &definitions[short..]);
        match (short.inlines.is_empty(), long) {
            (true, []) => &mut hypotheses,
            (true, _) => hypotheses.paragraph("Put").list(long.to_vec()),
            (false, []) => hypotheses.paragraph(text!["Put ", short, "."]),
            (false, _) => hypotheses.paragraph(text!["Put ", short, ", and"]).list(long.to_vec()),
        };
        match variables.len() {
            1 => hypotheses.paragraph(text!["Take ", variables[0].clone(), "."]),
            _ => hypotheses.paragraph("Take the variables").list(variables),
        };
        if !rows.is_empty() {
            hypotheses.paragraph("Suppose that these rows hold.").list(rows);
        }
        Some(Quoted { hypotheses, objective, claims, witness, expected, has_families })
    }

    /// A line for each family, and one for each run of single variables of a group.
    fn variables(&self, groups: &Fields, quoter: &mut Quoter) -> Option<Vec<Text>> {
        let binary = if self.relaxed { " ∈ [0, 1]" } else { " ∈ \\{0, 1\\}" };
        let mut lines = Vec::new();
        for (group, range) in GROUPS.into_iter().zip([" ≥ 0", " ≤ 0", " ∈ ℝ", binary, " ∈ ℤ"])
        {
            let nodes = groups.get(group).filter(|_| group != "integer" || !self.relaxed);
            let declared = nodes.map_or(&[][..], Node::one_or_many).iter();
            let declared =
                declared.map(|node| quoter.variable(node)).collect::<Option<Vec<_>>>()?;
            for run in declared.chunk_by(|a, b| a[1] == b[1]) {
                let names = run.iter().map(|[member, _]| member.clone());
                let names = names.reduce(|all, next| text![all, math(", "), next])?;
                lines.push(text![names, math(range), run[0][1].clone()]);
            }
        }
        let varied = self.parameter.map(|j| &self.program.variables[j]);
        lines.extend(varied.map(|t| super::explain::within(symbol(&t.name), &t.bounds)));
        Some(lines)
    }
}

/// The rows or claims under `node`. Those without a name are numbered, as the checker does it.
fn statements(node: Option<&Node>, what: &str, quoter: &mut Quoter) -> Option<Vec<Text>> {
    let mut lines = Vec::new();
    for (number, item) in (1..).zip(node.map_or(&[][..], Node::one_or_many)) {
        let Ok(entries) = item.entries() else {
            lines.push(text![name(format!("{what}{number}")), ": ", quoter.expression(item)?]);
            continue;
        };
        for (key, body) in entries {
            let [head, range] = quoter.row(key)?;
            let comma = if range.inlines.is_empty() { "" } else { "," };
            lines.push(text![head, ": ", quoter.expression(body)?, comma, range]);
        }
    }
    Some(lines)
}
