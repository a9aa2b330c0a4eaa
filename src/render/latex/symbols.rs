//! Single characters in LaTeX. One that pdfLaTeX cannot set is written as its code point.

#[rustfmt::skip]
const COMMANDS: &[(char, &str)] = &[
    ('α', "alpha"), ('β', "beta"), ('γ', "gamma"), ('δ', "delta"), ('ε', "varepsilon"),
    ('ϵ', "epsilon"), ('ζ', "zeta"), ('η', "eta"), ('θ', "theta"), ('ϑ', "vartheta"), ('ι', "iota"),
    ('κ', "kappa"), ('λ', "lambda"), ('μ', "mu"), ('µ', "mu"), ('ν', "nu"), ('ξ', "xi"), ('π', "pi"),
    ('ρ', "rho"), ('σ', "sigma"), ('ς', "varsigma"), ('τ', "tau"), ('υ', "upsilon"), ('φ', "varphi"),
    ('ϕ', "phi"), ('χ', "chi"), ('ψ', "psi"), ('ω', "omega"), ('Γ', "Gamma"), ('Δ', "Delta"),
    ('Θ', "Theta"), ('Λ', "Lambda"), ('Ξ', "Xi"), ('Π', "Pi"), ('Σ', "Sigma"), ('Υ', "Upsilon"),
    ('Φ', "Phi"), ('Ψ', "Psi"), ('Ω', "Omega"), ('ℓ', "ell"),
    ('≤', "le"), ('≥', "ge"), ('≠', "ne"), ('≈', "approx"), ('≡', "equiv"), ('±', "pm"), ('∓', "mp"),
    ('×', "times"), ('·', "cdot"), ('⋅', "cdot"), ('÷', "div"), ('⊕', "oplus"), ('∘', "circ"),
    ('∈', "in"), ('∉', "notin"), ('∋', "ni"), ('⊆', "subseteq"), ('⊇', "supseteq"), ('⊂', "subset"),
    ('∪', "cup"), ('∩', "cap"), ('⋃', "bigcup"), ('⋂', "bigcap"), ('∖', "setminus"), ('∅', "emptyset"),
    ('→', "to"), ('←', "gets"), ('↦', "mapsto"), ('⇒', "Rightarrow"), ('⇔', "Leftrightarrow"),
    ('↔', "leftrightarrow"), ('↑', "uparrow"), ('↓', "downarrow"), ('∞', "infty"), ('√', "surd"),
    ('∑', "sum"), ('∏', "prod"), ('⌊', "lfloor"), ('⌋', "rfloor"), ('⌈', "lceil"), ('⌉', "rceil"),
    ('…', "dots"), ('⋯', "cdots"), ('∀', "forall"), ('∃', "exists"), ('∧', "wedge"), ('∨', "vee"),
    ('¬', "neg"), ('∎', "blacksquare"), ('●', "bullet"), ('•', "bullet"), ('○', "circ"), ('✓', "checkmark"),
    ('△', "triangle"), ('▽', "triangledown"), ('□', "square"), ('■', "blacksquare"), ('‖', "Vert"),
    ('ℤ', "mathbb{Z}"), ('ℚ', "mathbb{Q}"), ('ℝ', "mathbb{R}"), ('ℕ', "mathbb{N}"),
];

/// Greek letters that look like Latin ones, and so have no command.
const TWINS: (&str, &str) = ("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo");
const SCRIPTS: [(&str, char); 2] = [("⁰¹²³⁴⁵⁶⁷⁸⁹", '^'), ("₀₁₂₃₄₅₆₇₈₉", '_')];

fn mathematical(c: char) -> Option<String> {
    let position = |letters: &str| letters.chars().position(|other| other == c);
    let command =
        COMMANDS.iter().find(|(other, _)| *other == c).map(|(_, name)| format!("\\{name} "));
    let twin = || position(TWINS.0).map(|k| TWINS.1[k..=k].to_owned());
    let script = || {
        SCRIPTS.iter().find_map(|(digits, mark)| Some(format!("{{}}{mark}{}", position(digits)?)))
    };
    let other = match c {
        '−' => Some("-"),
        '′' => Some("{}^\\prime "),
        '°' => Some("{}^\\circ "),
        _ => None,
    };
    command.or_else(twin).or_else(script).or(other.map(str::to_owned))
}

/// For math mode.
pub(super) fn math_symbol(c: char) -> String {
    match c {
        '\'' => math_symbol('′'),
        '{' | '}' | '%' | '#' | '&' | '$' | '_' => format!("\\{c}"),
        _ if c.is_ascii_alphanumeric() || " +-=<>()[]|/*,.:;!?".contains(c) => c.into(),
        _ => mathematical(c).unwrap_or_else(|| format!("\\text{{{}}}", escape(&c.to_string()))),
    }
}

/// For text mode.
pub(super) fn escape(text: &str) -> String {
    let mut out = String::new();
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '{' | '}' | '%' | '#' | '&' | '$' | '_' => out.extend(['\\', c]),
            '\\' => out += "\\textbackslash{}",
            '^' => out += "\\textasciicircum{}",
            '~' => out += "\\textasciitilde{}",
            '`' => out += "\\textasciigrave{}",
            // Without T1 fonts these would come out as other characters.
            '<' => out += "\\textless{}",
            '>' => out += "\\textgreater{}",
            '|' => out += "\\textbar{}",
            '"' if out.is_empty() || out.ends_with([' ', '(']) => out += "``",
            '"' => out += "{''}",
            '\u{a0}' => out.push('~'),
            _ if "ÐÞðþĄąĐđĘęĮįŊŋŲų«»".contains(c) => {
                out += &format!("{{\\fontencoding{{T1}}\\selectfont {c}}}")
            }
            // After `\\` these would be read as its arguments.
            '[' | '*' => out.extend(['{', c, '}']),
            // Two of these in a row would be set as one dash or quotation mark.
            '-' | ',' | '\'' if chars.peek() == Some(&c) => out.extend([c, '{', '}']),
            _ if c.is_control() || c.is_whitespace() => out.push(' '),
            _ if c.is_ascii() || in_font(c) => out.push(c),
            _ => match mathematical(c) {
                Some(symbol) => out += &format!("\\ensuremath{{{}}}", symbol.trim_end()),
                None => out += &format!("{{[}}U+{:04X}]", u32::from(c)),
            },
        }
    }
    out
}

/// The accented letters and punctuation that LaTeX's UTF-8 support sets in the T1 encoding.
fn in_font(c: char) -> bool {
    matches!(c, 'À'..='ž') && !"×÷ĦħĸĿŀŉŦŧ".contains(c) || "–—‘’“”§«»".contains(c)
}
