//! A program with `for_all` in Coq: theorems that begin `forall n`, about the families of variables
//! and of rows as the model writes them.
//!
//! The values that the checker takes one by one get tables. For all later ones, Coq puts the sums in
//! closed form by its own algebra, and takes from the certificate only the sums of products.

mod instance;
mod print;
mod signs;
mod term;
mod theorems;
mod translate;

use term::{Members, Term};
use translate::{Translated, Translator};

use super::assistant::Assistant::Coq;
use crate::check::kinds::for_all::family::Family;
use crate::check::kinds::for_all::{ForAll, Witness};
use crate::check::kinds::lp::Lp;
use crate::check::language::{
    COMMON_KEYS, Comparison, Diagnostic, Header, Place, Scope, Shared, Sources, yaml,
};
use crate::check::{Kind, Verified, with_room};

/// A family of rows, or of the bounds of variables.
#[derive(Clone)]
struct Condition {
    name: String,
    place: Place,
    members: Members,
    row: (Term, Comparison, Term),
    is_bound: bool,
}

struct Program<'a> {
    family: &'a Family,
    translator: Translator<'a>,
    /// The rows, and then the bounds.
    conditions: Vec<Condition>,
    /// Each declaration of variables, with the number of its family. Only its members count.
    declared: Vec<(usize, Condition)>,
    objective: Term,
}

/// The file, or why there is none.
pub(crate) fn for_all(verified: &Verified, all: &ForAll, witness: &Witness) -> Translated<String> {
    let ((path, text), mut sources) = (&all.origin, Sources::default());
    let development = with_room(|| {
        let lp = all.sample.body::<Lp>().ok_or_else(|| Diagnostic::new("its kind is not `lp`"))?;
        let root = yaml::parse(text)?;
        let fields = root.fields(&[&COMMON_KEYS, Lp::KEYS].concat())?;
        let others =
            ["claims", "file", "relax", "vary"].into_iter().find_map(|key| fields.get(key));
        if let Some(node) = others {
            return Err(node.error("it has more than variables, rows and an objective"));
        }
        if lp.program.has_integers() {
            return Err(fields.require("variables")?.error("it has integer variables"));
        }
        let (_, scope) = Header::read(&fields, &Shared::gather(&fields, path, &mut sources)?, &[])?;
        let sense = lp.program.objective.sense;
        let family = Family::stated(&fields, &scope, sense, all.range.parameter)?;
        theorems::development(all, witness, Program::new(all, &scope, &family)?)
    });
    match development {
        Ok(development) => Ok(Coq.file(verified, &development)),
        Err(error) => {
            let error =
                error.within("export to Coq is not supported for this model with `for_all`");
            Err(sources.locate(error).locate(path, text))
        }
    }
}

impl<'a> Program<'a> {
    fn new(all: &ForAll, scope: &'a Scope, family: &'a Family) -> Translated<Self> {
        let mut translator = Translator::new(scope, all.range.parameter, &family.variables);
        let (mut conditions, mut declared) = (Vec::new(), Vec::new());
        for item in &family.rows {
            let (members, row) = translator.item(item, Translator::comparison)?;
            let (name, place) = (item.name.clone(), item.place);
            conditions.push(Condition { name, place, members, row, is_bound: false });
        }
        for item in &family.variables {
            let (members, ()) = translator.item(item, |_, _| Ok(()))?;
            let number = translator.family(&item.name, members.indices.len()).unwrap_or_default();
            let how = item.body.unwrap_or(Comparison::Unequal);
            let row = (Term::Unknown(number, members.indices.clone()), how, Term::ZERO);
            let (name, place) = (item.name.clone(), item.place);
            let condition = Condition { name, place, members, row, is_bound: true };
            conditions.extend(item.body.map(|_| condition.clone()));
            declared.push((number, condition));
        }
        let objective = translator.term(&family.objective.1)?;
        Ok(Self { family, translator, conditions, declared, objective })
    }
}
