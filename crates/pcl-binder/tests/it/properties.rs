//! Laws of binding, on programs made of random declarations.

use pcl_binder::{Checked, Options};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::world::{World, types};

fn expression() -> impl Strategy<Value = String> {
    let leaves = [
        "1", "1.5", "\"a\"", "true", "null", "[]", "{}", "v0", "v1", "v2", "v3", "v4", "range",
        "1 +",
    ];
    proptest::sample::select(leaves.to_vec()).prop_map(String::from).prop_recursive(
        3,
        12,
        2,
        |inner| {
            let forms = [
                "[A, B]",
                "{ path = A, size = B }",
                "(true ? A : B)",
                "(A + B)",
                "(A).path",
                "(A)[B]",
                "(A)[*].name",
                "secret(A)",
                "try(A, B)",
                "\"${A}${B}\"",
                "[for v0 in A : B]",
                "lookup(A, \"a\", B)",
                "invoke(\"shop:net:getZone\", A)",
            ];
            (proptest::sample::select(forms.to_vec()), inner.clone(), inner).prop_map(
                |(form, a, b)| {
                    form.split('A').map(|part| part.replace('B', &b)).collect::<Vec<_>>().join(&a)
                },
            )
        },
    )
}

fn declarations() -> impl Strategy<Value = Vec<String>> {
    let forms = [
        "NAME = VALUE",
        "output NAME {\n value = VALUE\n}",
        "config NAME \"list(string)\" {\n default = VALUE\n}",
        "resource NAME \"shop:net:Server\" {\n name = 1\n healthCheck = VALUE\n}",
        "resource NAME \"shop:storage:Bucket\" {\n options {\n range = VALUE\n }\n}",
    ];
    let declaration = |(at, (form, value)): (usize, (&str, String))| {
        form.replace("NAME", &format!("v{at}")).replace("VALUE", &value)
    };
    proptest::collection::vec((proptest::sample::select(forms.to_vec()), expression()), 5)
        .prop_map(move |parts| parts.into_iter().enumerate().map(declaration).collect())
}

fn check_files<'a>(files: impl Iterator<Item = (usize, &'a String)>) -> Checked {
    World(files.map(|(at, text)| (format!("{at}.pp"), text.clone())).collect())
        .check(&Options::default())
}

fn sorted(mut lines: Vec<String>) -> Vec<String> {
    lines.sort();
    lines
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_order_of_files_does_not_matter(files in declarations()) {
        let forward = check_files(files.iter().enumerate());
        let backward = check_files(files.iter().enumerate().rev());
        prop_assert_eq!(forward.has_errors(), backward.has_errors());
        // Which member of a cycle is met first decides which types are lost with it.
        if !crate::world::errors(&forward).contains(&"circular-reference") {
            let messages = |checked: &Checked| sorted(checked.diagnostics().iter().map(|found| found.message.clone()).collect());
            prop_assert_eq!(messages(&forward), messages(&backward));
            prop_assert_eq!(sorted(types(&forward)), sorted(types(&backward)));
        }
    }

    #[test]
    fn spans_are_in_bounds_and_parts_come_first(files in declarations()) {
        let checked = check_files(files.iter().enumerate());
        let labels = checked.diagnostics().iter().flat_map(|found| found.primary.iter().chain(&found.secondary));
        for span in labels.map(|label| label.span).chain(checked.root().exprs().map(|(_, expr)| expr.span)) {
            prop_assert!(checked.sources()[span.file].text().get(std::ops::Range::from(span.range)).is_some());
        }
        for (id, expr) in checked.root().exprs() {
            expr.kind.for_each_part(&mut |part| assert!(part < id));
        }
    }
}
