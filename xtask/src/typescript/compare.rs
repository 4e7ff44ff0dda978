//! Running generated code, and comparing what it does with what the program means.

use std::fs;
use std::path::Path;

use pcl::types::{Ty, TyKind, Types};
use rayon::prelude::*;
use serde_json::{Map, Value, json};

use super::cases::{Case, Corpus};
use super::node::{Job, Node, Ran};
use super::tally::Tally;
use super::{WEB_SERVICE, wire};

/// The share of programs that can run on made-up answers.
const RUNNABLE: f64 = 0.9;

/// Options whose order means nothing.
const SETS: [&str; 3] = ["additionalSecretOutputs", "dependsOn", "replaceOnChanges"];

pub(super) fn values(corpus: &Corpus, node: &Node<'_>) -> anyhow::Result<bool> {
    let cases =
        corpus.cases("expressions.jsonl", |case| case.is_valid() && case.outputs.is_some())?;
    let verdicts = run_all(corpus, node, &node.fresh("values")?, &cases, true, |case, _, ran| {
        ran.error.clone().map_or(Ok(()), Err)?;
        agree("outputs", case.outputs.as_ref().unwrap_or(&Value::Null), &ran.outputs)
    })?;
    Ok(Tally::new("values", &cases, verdicts).reaches(1.0))
}

pub(super) fn resources(corpus: &Corpus, node: &Node<'_>) -> anyhow::Result<bool> {
    let declares = |case: &Case| {
        checked(corpus, case)
            .is_some_and(|checked| checked.root().nodes().any(|(_, node)| node.options().is_some()))
    };
    let cases = corpus.cases("real.jsonl", |case| {
        case.is_valid() && case.is_under(&["pulumi-conformance/", WEB_SERVICE]) && declares(case)
    })?;
    let out = node.fresh("resources")?;
    let verdicts = run_all(corpus, node, &out, &cases, false, |case, job, ran| {
        let evaluated =
            evaluate(corpus, case, job, &out.join(case.folder()).join("mocks.json"), &ran.mocks)?;
        ran.error.clone().map_or(Ok(()), Err)?;
        let expected: Map<_, _> = evaluated
            .values()
            .map(|one| (one["urn"].as_str().unwrap_or_default().into(), described(one, one)))
            .collect();
        let found = ran
            .resources
            .iter()
            .map(|(urn, one)| (urn.clone(), described(one, expected.get(urn).unwrap_or(one))));
        agree("", &expected.clone().into(), &found.collect())
    })?;
    // A program that `pcl eval` cannot run on made-up answers has no right result to compare with.
    let cannot_run =
        |reason: &String| reason.starts_with("`pcl eval`") && reason.contains("[run-failure]");
    let has_no_other_failure =
        verdicts.iter().all(|verdict| verdict.as_ref().err().is_none_or(cannot_run));
    Ok(Tally::new("resources", &cases, verdicts).reaches(RUNNABLE) && has_no_other_failure)
}

fn agree(path: &str, expected: &Value, found: &Value) -> Result<(), String> {
    wire::same(
        path,
        &wire::with_outer_marks(expected, false),
        &wire::with_outer_marks(found, false),
    )
}

/// Generates and runs each case, and has `judge` look at what it did.
fn run_all(
    corpus: &Corpus,
    node: &Node<'_>,
    out: &Path,
    cases: &[Case],
    echoes: bool,
    judge: impl Fn(&Case, &Job, &Ran) -> Result<(), String> + Sync,
) -> anyhow::Result<Vec<Result<(), String>>> {
    let generated: Vec<_> =
        cases.par_iter().map(|case| corpus.generate(case, out, "--strict")).collect();
    let job = |case: &Case| Job {
        entry: out.join(case.folder()).join("index.js"),
        directory: corpus.directory.join(&case.program),
        schemas: case.schemas.iter().map(|schema| corpus.directory.join(schema)).collect(),
        config: required_config(corpus, case),
        project: project_name(corpus, case),
        echoes,
    };
    let jobs: Vec<_> = cases.iter().map(job).collect();
    let results = node.run(out, &jobs)?;
    let verdict = |(case, generated, job, ran): (_, Result<(), String>, _, Ran)| {
        generated.and_then(|()| judge(case, job, &ran))
    };
    Ok((cases, generated, &jobs, results).into_par_iter().map(verdict).collect())
}

/// The resources that `pcl eval` shows, given the same config and answers.
fn evaluate(
    corpus: &Corpus,
    case: &Case,
    job: &Job,
    file: &Path,
    mocks: &Value,
) -> Result<Map<String, Value>, String> {
    fs::write(file, mocks.to_string()).map_err(|error| error.to_string())?;
    let config = job
        .config
        .iter()
        .map(|(key, value)| format!("--config={key}={}", value.as_str().unwrap_or_default()));
    let flags: Vec<_> = config.chain([format!("--mocks={}", file.display())]).collect();
    let arguments: Vec<_> = ["eval", "--output-format=wire", "--show-secrets"]
        .into_iter()
        .chain(flags.iter().map(String::as_str))
        .collect();
    let document: Value =
        serde_json::from_str(&corpus.pcl(case, &arguments)?).map_err(|error| error.to_string())?;
    Ok(document["resources"].as_object().cloned().unwrap_or_default())
}

/// What is compared of a resource. An SDK always sends its own version, so that counts only if
/// `model` sets one.
fn described(resource: &Value, model: &Value) -> Value {
    let mut options =
        wire::with_urns(&resource["options"]).as_object().cloned().unwrap_or_default();
    options.retain(|name, value| {
        *value != json!([])
            && *value != json!({})
            && (name != "version" || !model["options"][name].is_null())
    });
    for (_, set) in options.iter_mut().filter(|(name, _)| SETS.contains(&name.as_str())) {
        if let Some(set) = set.as_array_mut() {
            set.sort_by_key(Value::to_string);
            set.dedup();
        }
    }
    let fields = ["type", "name", "parent", "kind", "id", "inputs"]
        .map(|field| (field, resource[field].clone()));
    fields.into_iter().chain([("options", options.into())]).collect()
}

/// The program without its schemas, which is enough to tell its declarations.
fn checked(corpus: &Corpus, case: &Case) -> Option<pcl::Checked> {
    pcl::Checker::default().check(corpus.directory.join(&case.program)).ok()
}

fn project_name(corpus: &Corpus, case: &Case) -> String {
    let unit = pcl::Files::disk().unit(&corpus.directory.join(&case.program));
    unit.ok().and_then(|unit| unit.project?.name.clone()).unwrap_or_else(|| "project".into())
}

fn required_config(corpus: &Corpus, case: &Case) -> Map<String, Value> {
    let Some(checked) = checked(corpus, case) else { return Map::new() };
    let text = |value: Value| if value.is_string() { value } else { value.to_string().into() };
    let required = checked.root().configs().filter(|(_, config)| config.is_required());
    required
        .map(|(node, config)| {
            (node.logical_name.to_string(), text(example(checked.types(), config.declared)))
        })
        .collect()
}

/// A value of `ty`. Its strings also convert to numbers and bools.
fn example(types: &Types, ty: Ty) -> Value {
    match types.kind(types.required(ty)) {
        TyKind::Bool => json!(true),
        TyKind::Int => json!(2),
        TyKind::Number => json!(2.5),
        TyKind::List(element) | TyKind::Set(element) => {
            json!([example(types, *element), example(types, *element)])
        }
        TyKind::Tuple(elements) => {
            elements.iter().map(|&element| example(types, element)).collect()
        }
        TyKind::Map(element) => {
            json!({"k2": example(types, *element), "k1": example(types, *element)})
        }
        TyKind::Object(fields) => {
            fields.iter().map(|field| (field.name.as_str(), example(types, field.ty))).collect()
        }
        _ => json!("1"),
    }
}
