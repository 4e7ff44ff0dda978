//! The PCL form of what people bring from Terraform.

use pcl_diagnostics::Applicability;

/// Advice for a top-level block.
pub(crate) fn block(kind: &str) -> Option<&'static str> {
    Some(match kind {
        "variable" => "write `config NAME \"TYPE\" { default = .. }`, and read it as `NAME`",
        "locals" | "local" => {
            "write each local at the top level as `NAME = value`, and read it as `NAME`"
        }
        "data" => {
            "write `NAME = invoke(\"package:module:getThing\", { .. })`, or `read` a resource by its id"
        }
        "module" => {
            "write `component NAME \"./directory\" { .. }`, and read its outputs as `NAME.output`"
        }
        "provider" => {
            "write `resource NAME \"pulumi:providers:PACKAGE\" { .. }`, and pass it in the `provider` option"
        }
        "terraform" => {
            "pin a provider in a `package` block, and the engine in `pulumi { requiredVersionRange = .. }`"
        }
        "moved" => "give the resource the option `aliases = [{ name = \"OLD\" }]`",
        "import" => "give the resource the option `import = \"ID\"`",
        _ => return None,
    })
}

/// Advice for a block inside a resource that is not one of its properties.
pub(crate) fn nested_block(kind: &str) -> Option<&'static str> {
    Some(match kind {
        "lifecycle" => {
            "use `options { .. }`, with `ignoreChanges`, `protect` or `deleteBeforeReplace`"
        }
        "timeouts" => "use `options { customTimeouts = { create = \"5m\" } }`",
        "dynamic" => {
            "set the property to a `for` expression: `NAME = [for item in items : { .. }]`"
        }
        "provisioner" => "use a `hook` block, or a resource of the `command` package",
        _ => return None,
    })
}

/// Advice for an attribute of a resource, a component or an `options` block.
pub(crate) fn meta_argument(name: &str) -> Option<&'static str> {
    Some(match name {
        "count" => "write `options { range = N }`, and read the index as `range.value`",
        "for_each" | "forEach" => {
            "write `options { range = collection }`, and read `range.key` and `range.value`"
        }
        "depends_on" => "write `options { dependsOn = [..] }`",
        "prevent_destroy" => "write `options { protect = true }`",
        "create_before_destroy" => "that is the default; `deleteBeforeReplace = true` turns it off",
        "source" => "a component's path is its second label: `component NAME \"./directory\"`",
        _ => return None,
    })
}

/// Advice for a name that starts a reference, such as the `each` of `each.value`.
pub(crate) fn reference(root: &str, member: &str) -> Option<String> {
    Some(match (root, member) {
        ("var", _) => {
            format!("declare `config {member} {{}}`, and read it as `{member}` with no prefix")
        }
        ("local", _) => {
            format!("declare `{member} = ..` at the top level, and read it with no prefix")
        }
        ("module", _) => {
            format!("declare `component {member} \"./directory\" {{}}`, and read it with no prefix")
        }
        ("data", _) => {
            "declare `NAME = invoke(\"package:module:getThing\", { .. })`, and read it as `NAME`"
                .into()
        }
        ("each", "key") => "write `range.key`, with `options { range = collection }`".into(),
        ("each", _) => "write `range.value`, with `options { range = collection }`".into(),
        ("count", "index") => "write `range.value`, with `options { range = N }`".into(),
        ("path", "cwd" | "module") => "write `cwd()`; relative paths start there".into(),
        ("path", "root") => "write `rootDirectory()`".into(),
        ("terraform", "workspace") => "write `stack()`".into(),
        _ => return None,
    })
}

/// The builtin that a function is here. It is certain if the arguments and the meaning are the same.
pub(crate) fn renamed_function(name: &str) -> Option<(&'static str, Applicability)> {
    let same = |builtin| Some((builtin, Applicability::Certain));
    match name {
        "jsonencode" => same("toJSON"),
        "file" => same("readFile"),
        "base64encode" => same("toBase64"),
        "base64decode" => same("fromBase64"),
        "sensitive" => same("secret"),
        "nonsensitive" => same("unsecret"),
        "one" => same("singleOrNone"),
        "len" | "size" | "count" => Some(("length", Applicability::Guess)),
        _ => None,
    }
}

/// Advice for a function that has no builtin.
pub(crate) fn function(name: &str) -> Option<String> {
    let advice = match name {
        "format" | "templatefile" | "tostring" => "use a template: `\"${name}-${index}\"`",
        "keys" => "write `[for key, value in map : key]`",
        "values" => "write `[for key, value in map : value]`",
        "tolist" | "toset" | "tomap" | "tonumber" | "tobool" => {
            "leave it out: values convert where they are used"
        }
        "abs" | "abspath" | "basename" | "ceil" | "chomp" | "chunklist" | "cidrhost"
        | "cidrnetmask" | "cidrsubnet" | "coalesce" | "coalescelist" | "compact" | "concat"
        | "contains" | "dirname" | "distinct" | "endswith" | "flatten" | "floor" | "indent"
        | "jsondecode" | "lower" | "md5" | "merge" | "replace" | "reverse" | "sha256" | "slice"
        | "sort" | "startswith" | "substr" | "sum" | "timestamp" | "title" | "trim"
        | "trimprefix" | "trimspace" | "trimsuffix" | "upper" | "urlencode" | "uuid" => {
            return Some(format!(
                "the `std` package has it: `invoke(\"std:index:{name}\", {{ .. }}).result`"
            ));
        }
        _ => return None,
    };
    Some(advice.into())
}
