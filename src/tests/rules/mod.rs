//! Each rule against tampering, and against brute force.

mod cases;
mod strategy;
mod vipr;
mod weights;
pub(crate) mod zone;

#[test]
fn the_manual_lists_every_rejection() {
    let (source, page) =
        (include_str!("../../check/reason.rs"), include_str!("../../../docs/rules.md"));
    let variants = source.lines().filter_map(|line| line.strip_prefix("    ")?.strip_suffix(','));
    let listed: Vec<_> =
        page.split('`').skip(1).step_by(2).map(|name| name.replace('-', "")).collect();
    let missing: Vec<_> = variants.filter(|name| !listed.contains(&name.to_lowercase())).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn the_trusted_base_imports_nothing_from_outside_and_has_no_gate() {
    for (path, text) in super::fuzz::files("src/check") {
        let mut paths = text.split("crate::").skip(1);
        assert!(paths.all(|rest| rest.starts_with("check")), "{path} reaches outside");
        // The loader keeps the model's text for documents, in a struct that has no code.
        let is_text = path.ends_with("written.rs") && !text.contains("fn ");
        assert!(
            !text.contains("cfg(") && (is_text || !text.contains("allow(")),
            "{path} has a gate"
        );
    }
}
