//! The key `symbols`: the LaTeX for a model's names.
//!
//! A referee compiles what a stranger's model says, so a value is one formula of known commands.
//! It cannot leave its formula, define anything or touch a file.

use std::collections::HashMap;

use super::{Diagnostic, Fields};
use crate::check::Named;

const MAX_LENGTH: usize = 200;
const SIGNS: &str = "+-=<>()[]|/*,.:;! ";

/// The commands, by the number of their arguments.
const COMMANDS: [&str; 3] = [
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi \
     varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi \
     Pi Sigma Upsilon Phi Psi Omega ell aleph imath jmath partial nabla infty emptyset varnothing prime \
     star ast dagger ddagger circ bullet diamond square blacksquare triangle top bot perp sharp flat \
     pm mp times cdot oplus otimes wedge vee cup cap setminus neg le leq ge geq ne neq sim in to \
     rightarrow leftarrow uparrow downarrow mid langle rangle lfloor rfloor lceil rceil dots min max \
     deg dim log ln exp Pr { } | , ; # %",
    "mathrm mathit mathbf mathsf mathtt mathcal mathbb mathfrak boldsymbol operatorname text hat widehat \
     tilde widetilde bar overline underline vec dot ddot check breve sqrt",
    "frac tfrac binom",
];

/// Those without arguments that TeX builds from several parts.
const COMPOUND: &str = "ne neq dots min max deg dim log ln exp Pr { } , ; # %";

pub(crate) fn read(fields: &Fields) -> Result<Named<String>, Diagnostic> {
    let (mut symbols, mut owners) = (Named::default(), HashMap::new());
    for (key, node) in fields.entries("symbols")? {
        let quotes = "put the LaTeX in single quotes, as in '\\mathcal{F}'";
        let (name, latex) = (key.text()?, node.text().map_err(|error| error.help(quotes))?.trim());
        let latex =
            latex.strip_prefix('$').and_then(|inner| inner.strip_suffix('$')).unwrap_or(latex);
        if latex.is_empty() || latex.len() > MAX_LENGTH {
            return Err(node.error(format!("a symbol has 1 to {MAX_LENGTH} characters")));
        }
        let help = "a symbol is made of letters, digits, signs, scripts, and commands such as \
            \\alpha, \\mathcal and \\hat";
        formula(&mut &*latex, None).map_err(|cause| node.error(cause).help(help))?;
        if let Some(other) = owners.insert(latex.replace(' ', ""), name) {
            return Err(node.error(format!("`{other}` has the same symbol")));
        }
        symbols.0.push((name.to_owned(), latex.to_owned()));
    }
    Ok(symbols)
}

/// Reads up to and including `close`, or without one to the end.
fn formula(rest: &mut &str, close: Option<char>) -> Result<(), String> {
    let mut scripts = String::new();
    loop {
        *rest = rest.trim_start_matches(' ');
        match rest.chars().next() {
            next if next == close => {
                *rest = &rest[usize::from(close.is_some())..];
                return Ok(());
            }
            Some(mark @ ('^' | '_' | '\'')) => {
                // TeX takes a prime for the beginning of a superscript.
                let is_open = scripts.ends_with('\'') && mark != '_';
                let alike = if mark == '_' { &['_'][..] } else { &['^', '\''] };
                if scripts.contains(alike) && !is_open {
                    return Err("a double script needs braces".into());
                }
                scripts.push(mark);
                *rest = &rest[1..];
                if mark != '\'' {
                    argument(rest, "*+-")?;
                }
            }
            _ => {
                scripts.clear();
                (0..atom(rest)?).try_for_each(|_| argument(rest, ""))?;
            }
        }
    }
}

/// Without braces, it is a letter, a digit, one of `signs`, or a command that is a single character.
fn argument(rest: &mut &str, signs: &str) -> Result<(), String> {
    let start = rest.trim_start_matches(' ');
    let count = atom(rest)?;
    let whole = &start[..start.len() - rest.len()];
    let is_bare = match whole.strip_prefix('\\') {
        Some(name) => count == 0 && !COMPOUND.split(' ').any(|other| other == name),
        None => whole.starts_with(|c: char| c == '{' || c.is_alphanumeric() || signs.contains(c)),
    };
    if is_bare { Ok(()) } else { Err(format!("`{whole}` needs braces here")) }
}

/// Reads a character, a group or a command, and gives the number of its arguments.
fn atom(rest: &mut &str) -> Result<usize, String> {
    let mut characters = rest.trim_start_matches(' ').chars();
    let first = characters.next().ok_or("a brace or an argument is missing")?;
    *rest = characters.as_str();
    match first {
        '{' => formula(rest, Some('}')).map(|()| 0),
        '\\' => {
            let letters = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
            let name = rest.get(..letters.max(1)).unwrap_or_default();
            *rest = &rest[name.len()..];
            let is_known = |names: &&str| names.split(' ').any(|known| known == name);
            let count = COMMANDS.iter().position(is_known);
            let words = rest.strip_prefix('{').and_then(|rest| Some(rest.split_once('}')?.0));
            if name == "text" && words.is_none_or(|words| words.contains(['\\', '^', '_', '{'])) {
                return Err("`\\text` takes plain words in braces".into());
            }
            count.ok_or_else(|| format!("the command `\\{name}` is not allowed in a symbol"))
        }
        _ if first.is_ascii_alphanumeric() || SIGNS.contains(first) => Ok(0),
        _ => Err(format!("{first:?} is not allowed here")),
    }
}
