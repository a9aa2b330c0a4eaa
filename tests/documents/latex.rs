//! `explain` as an author uses it: families, symbols, fragments and the appendix.

use std::process::Command;

use crate::HOSTILE;
use crate::common::{Folder, run, shipped, shipped_files};

const DELSARTE: &str = "models/families/delsarte.yaml";
const FACILITY: &str = "models/families/facility-location.yaml";

#[test]
fn a_family_is_one_line_with_its_quantifier() {
    let text = run(&["explain", DELSARTE, "-p", "n=12"]).exits(0).stdout;
    let theorem = text.split("**Proof.**").next().unwrap();
    assert_eq!(theorem.matches("krawtchouk").count(), 1, "{theorem}");
    for part in ["n = 12", "K(k, i) A<sub>i</sub> ≥ 0, for 1 ≤ k ≤ n", "- K(k, i) = if k"] {
        assert!(theorem.contains(part), "no `{part}` in {theorem}");
    }
    assert!(text.contains("changed by -p n=12"), "{text}");
    run(&["explain", "models/for-all/greedy.yaml"])
        .says("Let k ≥ 2 be")
        .says("= 1 − q<sup>k</sup>");
    run(&["explain", FACILITY]).says("≤ 7769/5040 (≈\u{a0}1.54147)");
}

#[test]
fn an_expression_keeps_the_brackets_that_its_meaning_needs() {
    let cases = [
        ("a - (b - 1)", "a − (b − 1)"),
        ("(a + b) (a - b)", "(a + b) (a − b)"),
        ("a/(b a)", "a/(b a)"),
        ("a/b a", "(a/b) a"),
        ("-2 a", "−2 a"),
        ("(-a)^2", "(−a)<sup>2</sup>"),
        ("(a^b)^2", "(a<sup>b</sup>)<sup>2</sup>"),
        ("(1/2)^a", "(1/2)<sup>a</sup>"),
        ("a * 2", "a · 2"),
        ("(a + 1) div b", "⌊(a + 1)/b⌋"),
        ("(a + 1) mod b", "(a + 1) mod b"),
        ("sum(j + 1 for j in 1..a)/b", "(Σ<sub>j=1</sub><sup>a</sup> (j + 1))/b"),
        ("size(1..a without ({1} union {2}))", r"\|{1, …, a} ∖ ({1} ∪ {2})\|"),
        (
            "(if (a = 1 or a = 2) and b = 3 then 1 else 0)",
            "(if (a = 1 or a = 2) and b = 3 then 1 else 0)",
        ),
        (
            "(if not (a = 1 implies b = 2) then 1 else 0)",
            "(if not (a = 1 implies b = 2) then 1 else 0)",
        ),
    ];
    let rows = cases.iter().enumerate().map(|(k, (typed, _))| format!("  r{k}: x[1] >= {typed}\n"));
    let head = "kind: lp\nparams: {a: 2, b: 3}\nvariables:\n  free: x[i] for i in 1..1\nminimize: x[1]\nconstraints:\n";
    let folder = Folder::with(&[("m.yaml", &(head.to_owned() + &String::from_iter(rows)))]);
    let text = folder.run(&["explain", "m.yaml"]).exits(0).stdout;
    for (_, shown) in cases {
        assert!(text.contains(&format!("≥ {shown}\n")), "no `{shown}` in {text}");
    }
}

#[test]
fn a_family_of_claims_names_its_false_members() {
    let model = "kind: lp\nvariables: {free: x}\nconstraints: x >= 2\nclaims:\n  c[i] for i in 1..3: x >= i";
    let output = Folder::with(&[("m.yaml", model)]).run(&["explain", "m.yaml"]).exits(1);
    output.says(r"except for the false c\[3\]").says("x ≥ i, for 1 ≤ i ≤ 3");
}

#[test]
fn a_long_table_goes_to_the_appendix() {
    let text = run(&["explain", FACILITY]).exits(0).says("(See Table 1 in the appendix.)").stdout;
    let (proof, appendix) = text.split_once("### Appendix").unwrap();
    assert!(appendix.contains(r"| mono\[1,7\] |") && !proof.contains(r"mono\[1,7\]"), "{text}");
}

#[test]
fn a_fragment_has_labels_of_its_own_and_no_preamble() {
    let fragment = |more: &[&str]| run(&[&["explain", "--fragment"], more].concat()).exits(0);
    let text = fragment(&[FACILITY]).says(r"\label{thm:families/facility-location}").stdout;
    assert!(text.contains(r"\label{tab:families/facility-location:2}"));
    assert!(
        ["\\documentclass", "\\usepackage", "{document}"].iter().all(|word| !text.contains(word))
    );
    fragment(&["models/lp/constructor.yaml", "-p", "B_D=0"]).says("{thm:lp/constructor:B_D-0}");
    fragment(&["models/lp/constructor.yaml", "--label", "a}b"]).says("{thm:a+7Db}");
}

#[test]
fn symbols_stand_for_names_and_leave_the_certificate_alone() {
    let symbols = "symbols: {A: '\\mathcal{A}', K: '$\\hat{K}_n$', krawtchouk: '\\kappa', 'A[0]': a_0, Q: q}\n";
    let folder = Folder::with(&[
        ("m.yaml", &(shipped(DELSARTE) + symbols)),
        ("m.cert.json", &shipped("proofs/families/delsarte.json")),
    ]);
    folder.run(&["verify", "m.yaml", "--deny-warnings"]).exits(0);
    let output = folder.run(&["explain", "m.yaml", "--fragment"]).exits(0);
    let output = output.says(r"{\hat{K}_n}(k,").says(r"{\mathcal{A}}_{i}").says(r"{\kappa}_{k}");
    output.says(r"{{\kappa}_{21}}").says("{a_0} = 1").says("`symbols` has `Q`");
}

#[test]
fn a_symbol_that_looks_like_another_name_is_left_out() {
    let model = "kind: lp\nparams: {n: 5, width: 2}\nvariables: {nonnegative: 'x[i] for i in 1..n'}
maximize: sum(x[i] for i in 1..n)
constraints:\n  w[i] for i in 1..n - width: sum(x[j] for j in i..i + width) <= 1\n";
    let explain = |symbols: &str| {
        let folder = Folder::with(&[("m.yaml", &format!("{model}symbols: {symbols}"))]);
        folder.run(&["explain", "m.yaml", "--fragment"]).exits(0)
    };
    let plain = explain("{}").stdout;
    for symbols in ["{width: n}", "{width: '{j}'}", "{width: x}", "{width: n, n: i}"] {
        assert_eq!(explain(symbols).says("`width` is not used").stdout, plain, "{symbols}");
    }
    let swapped = explain("{width: n, n: m}");
    assert!(swapped.stderr.is_empty() && swapped.stdout != plain, "{swapped:?}");
}

#[test]
fn a_symbol_goes_with_its_name_into_primes_indices_and_rules() {
    let model = shipped("models/square/clusters.yaml")
        + "symbols: {n: '\\nu', intact: '\\top', cluster: C}";
    let output =
        Folder::with(&[("m.yaml", &model)]).run(&["explain", "m.yaml", "--fragment"]).exits(0);
    let text = output.says(r"{C}_{\nu}").says(r"{{\nu}'} < {\nu}").stdout;
    assert!(!text.contains("intact") && !text.contains("cluster{[}"), "{text}");
}

#[test]
fn a_symbol_is_one_formula_of_known_commands() {
    for (latex, cause) in [
        (r"\input{other}", r"`\input` is not allowed"),
        (r"\def\x{}", r"`\def` is not allowed"),
        (r"\csname input\endcsname", r"`\csname` is not allowed"),
        ("^^5cinput", "'^' is not allowed"),
        ("a$ b $c", "'$' is not allowed"),
        ("a % b", "'%' is not allowed"),
        ("a} {b", "'}' is not allowed"),
        (r"\hat", "missing"),
        ("{a", "missing"),
        (r"\sqrt[a", "needs braces"),
        (r"a_\max", "needs braces"),
        ("a_1_2", "double script"),
        (r"\text{a_b}", "plain words"),
        ("é", "'é' is not allowed"),
        ("", "1 to 200 characters"),
        ("z", "`y` has the same symbol"),
    ] {
        let model = format!(
            "kind: lp\nvariables: {{nonnegative: [x, y]}}\nminimize: x + y\nsymbols:\n  y: z\n  x: '{latex}'"
        );
        let output = Folder::with(&[("m.yaml", &model)]).run(&["explain", "m.yaml"]);
        output.exits(2).says("m.yaml:6:").says(cause);
    }
}

/// Compiles `paper.tex` `passes` times, and gives the last log.
fn compile(folder: &Folder, passes: usize) -> String {
    let pass = |_| {
        let mut command = Command::new("pdflatex");
        command.args(["-halt-on-error", "-interaction=nonstopmode", "paper.tex"]);
        let output = command.current_dir(folder.path("")).output().unwrap();
        let log = String::from_utf8_lossy(&output.stdout).into_owned();
        assert!(output.status.success() && !log.contains(r"Overfull \hbox"), "{log}");
        log
    };
    Vec::from_iter((0..passes).map(pass)).pop().unwrap()
}

#[test]
#[ignore = "needs pdflatex"]
fn latex_fragments_of_all_models_go_into_one_paper_and_fit_its_page() {
    let (folder, mut inputs) = (Folder::with(&[]), String::new());
    for (k, model) in shipped_files("models", ".yaml").iter().enumerate() {
        let text = run(&["explain", model, "--fragment"]).exits(0).stdout;
        assert!(!text.contains("U+"), "{model} has a character that LaTeX cannot set");
        folder.write(&format!("f{k}.tex"), text);
        inputs += &format!("\\input{{f{k}}}\n");
    }
    let preamble = r"\documentclass[11pt]{article}\usepackage[T1]{fontenc}\usepackage[margin=2.8cm]{geometry}
        \usepackage{lmodern,amsmath,amssymb,amsthm,booktabs,graphicx}\newtheorem{theorem}{Theorem}[section]";
    let end = r"By Theorem~\ref{thm:square/cradles}. \appendix\section{Tables}\boundcertappendix";
    folder.write(
        "paper.tex",
        format!("{preamble}\\begin{{document}}\n{inputs}{end}\\end{{document}}"),
    );
    let log = compile(&folder, 2);
    assert!(!log.contains("undefined") && !log.contains("multiply"), "{log}");
}

#[test]
#[ignore = "needs pdflatex and pdftotext"]
fn latex_stands_alone_or_in_a_bare_paper_with_any_names_and_symbols() {
    let source = shipped("src/check/language/symbols.rs");
    let lists = source.split("COMMANDS").nth(1).unwrap().split('"').skip(1).step_by(2).take(3);
    let commands = lists.enumerate().flat_map(|(arguments, names)| {
        let names = names.split_whitespace().filter(|name| *name != "\\");
        names.map(move |name| format!("\\{name}{}", "{A}".repeat(arguments)))
    });
    let symbols: Vec<_> = commands.enumerate().map(|(k, c)| format!("  x[{k}]: '{c}'\n")).collect();
    assert!(symbols.len() > 100);
    let (range, symbols) = (format!("for i in 0..{}", symbols.len()), symbols.concat());
    let model = format!(
        "kind: lp\nvariables:\n  free: x[i] {range}\nminimize: sum(x[i] {range})\n\
         constraints:\n  low[i] {range}: x[i] >= 1\nsymbols:\n{symbols}"
    );
    let folder = Folder::with(&[("hostile.yaml", HOSTILE), ("symbols.yaml", &model)]);
    for name in ["hostile", "symbols"] {
        let (model, fragment) = (format!("{name}.yaml"), format!("{name}.tex"));
        folder.run(&["explain", &model, "-o", "paper.tex"]).exits(0);
        compile(&folder, 1);
        let output = folder.run(&["explain", &model, "--fragment", "-o", &fragment]).exits(0);
        assert!(!output.stderr.contains("`symbols`"), "{output:?}");
    }
    let paper = r"\documentclass{article}\usepackage{amsmath,amssymb}
        \begin{document}\input{hostile}\input{symbols}\end{document}";
    folder.write("paper.tex", paper);
    compile(&folder, 2);
    let text = crate::text_of_pdf(&folder.path("paper.pdf"));
    for part in ["<script>", "See Table 1 in the appendix", "Appendix: tables", "For Theorem 2"] {
        assert!(text.replace('\n', " ").contains(part), "no `{part}` in {text}");
    }
}
