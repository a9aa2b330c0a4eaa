//! Output that is shown in part.

/// A line that stands for any number of lines.
pub const GAP: &str = "…";

/// What a page should show of `actual`, if it leaves the same gaps as `shown`. So `shown` is true
/// exactly if it comes back unchanged.
pub fn refit(shown: &[String], actual: &str) -> Vec<String> {
    let actual: Vec<_> = actual.trim_end().lines().map(|line| line.trim_end().to_owned()).collect();
    let runs: Vec<_> = shown.split(|line| line == GAP).collect();
    let [first, middle @ .., last] = &runs[..] else { return actual };
    if runs.iter().map(|run| run.len()).sum::<usize>() > actual.len() {
        return actual;
    }
    let (first, rest) = actual.split_at(first.len());
    let (mut rest, last) = rest.split_at(rest.len() - last.len());
    let mut fitted = vec![first];
    for (index, run) in middle.iter().enumerate() {
        let later: usize = middle[index + 1..].iter().map(|run| run.len()).sum();
        let start = nearest(run, &rest[..rest.len() - later]);
        fitted.push(&rest[start..start + run.len()]);
        rest = &rest[start + run.len()..];
    }
    fitted.push(last);
    fitted.join(&GAP.to_owned())
}

/// The first place of `run` in `lines`, or else that of the lines most like it.
fn nearest(run: &[String], lines: &[String]) -> usize {
    let mut places = 0..=lines.len() - run.len();
    let likeness = |&start: &usize| -> f64 {
        run.iter().zip(&lines[start..]).map(|(a, b)| strsim::sorensen_dice(a, b)).sum()
    };
    let likest = places.clone().rev();
    places
        .find(|&start| lines[start..].starts_with(run))
        .unwrap_or_else(|| likest.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap())
}

#[test]
fn a_gap_hides_any_lines_and_every_other_line_must_be_there_in_order() {
    let actual = "one\ntwo\nvalue = 3\nfour\nfive\n";
    for (shown, fitted) in [
        ("one|…|value = 3|…|five", "one|…|value = 3|…|five"),
        ("…|one|two|…", "…|one|two|…"),
        ("one|two", "one|two|value = 3|four|five"),
        ("…|value = 4|…", "…|value = 3|…"),
        ("two|…", "one|…"),
        ("…|four", "…|five"),
        ("…|four|…|two|…", "…|four|…|five|…"),
    ] {
        let shown: Vec<_> = shown.split('|').map(str::to_owned).collect();
        assert_eq!(refit(&shown, actual).join("|"), fitted);
    }
}
