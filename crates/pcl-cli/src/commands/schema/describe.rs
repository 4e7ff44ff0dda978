//! A member of a schema as lines of text.

use pcl::schema::{
    EnumMember, Function, FunctionResult, Member, Package, Properties, Property, Resource,
    SchemaError, strip_examples,
};

use super::table;

pub(super) fn describe(package: &Package, member: &Member) -> Result<Vec<String>, SchemaError> {
    let (kind, deprecation, details) = match member {
        Member::Resource(resource) => ("resource", &resource.deprecation, of_resource(resource)),
        Member::Function(function) => ("function", &function.deprecation, of_function(function)),
        Member::Object(object) => ("type", &None, properties("properties", &object.properties)),
        Member::Enum(enumeration) => (
            "enum",
            &None,
            section("values", &Vec::from_iter(enumeration.members.iter().map(value))),
        ),
    };
    let description = package.docs(member.id())?.member.description.unwrap_or_default();
    let summary = strip_examples(&description);
    let summary = summary.lines().take_while(|line| !line.trim().is_empty()).map(String::from);
    let title = format!("{kind} {} ({package})", member.token());
    let deprecation = deprecation.as_deref().map(deprecated);
    Ok([title].into_iter().chain(summary).chain(deprecation).chain(details).collect())
}

fn of_resource(resource: &Resource) -> Vec<String> {
    let methods =
        resource.methods.iter().map(|method| [method.name.to_string(), method.token.to_string()]);
    let methods = section("methods", &Vec::from_iter(methods));
    [properties("inputs", &resource.inputs), properties("outputs", &resource.outputs), methods]
        .concat()
}

fn of_function(function: &Function) -> Vec<String> {
    let order = function.multi_argument_inputs.iter().map(|name| [name.to_string()]);
    let result = match &function.result {
        FunctionResult::None => Vec::new(),
        FunctionResult::Object(outputs) => properties("outputs", outputs),
        FunctionResult::Type(ty) => section("result", &[[ty.kind.to_string()]]),
    };
    let order = section("order of arguments", &Vec::from_iter(order));
    [properties("inputs", &function.inputs), order, result].concat()
}

fn properties(title: &str, properties: &Properties) -> Vec<String> {
    let row = |property: &Property| {
        [property.name.to_string(), property.ty.kind.to_string(), remarks(property)]
    };
    section(title, &Vec::from_iter(properties.iter().map(row)))
}

fn remarks(property: &Property) -> String {
    let remarks = [
        property.required.then(|| "required".to_owned()),
        property.secret.then(|| "secret".to_owned()),
        property.constant().map(|value| format!("always {value}")),
        property.default().map(|value| format!("default {value}")),
        property.deprecation().map(deprecated),
    ];
    Vec::from_iter(remarks.into_iter().flatten()).join(", ")
}

fn value(member: &EnumMember) -> [String; 2] {
    [member.value.to_string(), member.deprecation.as_deref().map(deprecated).unwrap_or_default()]
}

fn deprecated(advice: &str) -> String {
    format!("deprecated: {}", Vec::from_iter(advice.split_whitespace()).join(" "))
}

/// A titled table after a blank line, or nothing if it has no rows.
fn section<const N: usize>(title: &str, rows: &[[String; N]]) -> Vec<String> {
    if rows.is_empty() {
        return Vec::new();
    }
    [String::new(), format!("{title}:")].into_iter().chain(table(rows)).collect()
}
