//! The options of a resource, read or component.

use std::collections::BTreeMap;

use pcl::program::{OptionValue, PathSegment, PropertyPath, RangeForm, ResourceOptions};
use pcl::types::Eventual;
use serde_json::Value;

use crate::writer::{Comments, ExprAt, Span, VariableAt, Writer, all};

json_types! {
    /// What an `options` block sets.
    struct Options<'a> {
        range: Option<Range>,
        /// Every other option, in source order.
        settings: Vec<Setting<'a>>,
    }

    /// The `range` option.
    struct Range {
        value: ExprAt,
        /// `bool`, `count`, `list`, `map` or `dynamic`, as far as the type tells.
        form: &'static str,
        /// `output` or `promise`, if the value is or holds one.
        eventual: Option<&'static str>,
        /// The variable `range`, which a bool does not have.
        variable: Option<VariableAt>,
    }

    /// One option.
    struct Setting<'a> {
        /// Its name in a program, such as `dependsOn`.
        name: &'static str,
        #[serde(flatten)]
        value: SettingValue,
        span: Span,
        comments: Option<Comments<'a>>,
    }

    enum SettingValue {
        Expr { value: ExprAt },
        /// Of `ignoreChanges`, `replaceOnChanges`, `additionalSecretOutputs` and `hideDiffs`.
        Paths { paths: Vec<Path> },
        /// Of `hooks`: the hooks of each event.
        Hooks { hooks: BTreeMap<&'static str, Vec<ExprAt>> },
    }

    /// A path into a resource's properties.
    struct Path {
        /// As the engine takes it: `rules[0].port`.
        text: String,
        /// A string for each property or key, and a number for each index.
        segments: Vec<Value>,
    }
}

impl<'a> Writer<'a> {
    pub(crate) fn options(&self, options: &ResourceOptions) -> Options<'a> {
        let range = options.range.as_ref().map(|range| Range {
            value: range.value.into(),
            form: range_form(range.form),
            eventual: range.eventual.map(|eventual| match eventual {
                Eventual::Output => "output",
                Eventual::Promise => "promise",
            }),
            variable: range.variable.map(Into::into),
        });
        let settings = options.settings.iter().map(|setting| Setting {
            name: setting.kind.name(),
            value: value(&setting.value),
            span: self.span(setting.span),
            comments: self.comments(setting.span),
        });
        Options { range, settings: settings.collect() }
    }
}

fn value(value: &OptionValue) -> SettingValue {
    match value {
        OptionValue::Expr(value) => SettingValue::Expr { value: (*value).into() },
        OptionValue::Paths(paths) => {
            SettingValue::Paths { paths: paths.iter().map(path).collect() }
        }
        OptionValue::Hooks(bindings) => SettingValue::Hooks {
            hooks: bindings
                .iter()
                .map(|binding| (binding.event.name(), all(&binding.hooks)))
                .collect(),
        },
    }
}

fn path(path: &PropertyPath) -> Path {
    let segments = path.segments.iter().map(|segment| match segment {
        PathSegment::Name(name) | PathSegment::Key(name) => name.as_str().into(),
        PathSegment::Index(index) => Value::from(*index),
    });
    Path { text: path.to_string(), segments: segments.collect() }
}

pub(crate) fn range_form(form: RangeForm) -> &'static str {
    match form {
        RangeForm::Bool => "bool",
        RangeForm::Count => "count",
        RangeForm::List => "list",
        RangeForm::Map => "map",
        RangeForm::Dynamic => "dynamic",
    }
}
