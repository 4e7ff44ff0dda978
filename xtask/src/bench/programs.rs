//! Programs that are large in one way each. Every function takes how many of its thing to write.

use super::schema::{self, KINDS, token};

/// Paths in a project, with their texts.
pub(super) type Files = Vec<(String, String)>;

fn repeat(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

/// The last line leaves the formatter something to do in every program.
fn main(text: String) -> Files {
    vec![("main.pp".into(), text + "output last {value=0}\n")]
}

fn output(value: &str) -> String {
    format!("output result {{\n  value = {value}\n}}\n")
}

fn resource(name: &str, body: &str) -> String {
    format!("resource {name} \"{}\" {{\n{body}}}\n", token(0))
}

/// A resource as people write them. They read each other in groups of ten.
fn typical(n: usize) -> String {
    let parent = if n.is_multiple_of(10) { "\"none\"".into() } else { format!("box{}.id", n - 1) };
    format!(
        r#"// Box {n}.
resource box{n} "{}" {{
  displayName = "${{stack()}}-{n}-${{{parent}}}"
  parentId = {parent}
  maxSize = stack() == "prod" ? {n} : 1
  tags = {{ team = "web", "cost center" = "c{n}" }}
  rules = [for port in [80, 443] : {{
    fromPort = port
    protocol = "tcp"
  }}]
}}
"#,
        token(n % KINDS)
    )
}

pub(super) fn resources(count: usize) -> Files {
    main(repeat(count, typical))
}

/// Wrong names of three kinds in each resource, each with a right one to suggest.
pub(super) fn misspelt_resources(count: usize) -> Files {
    let text = repeat(count, typical).replace("displayName", "display_name");
    main(text.replace("fromPort", "formPort").replace("parentId = box", "parentId = bx"))
}

pub(super) fn misspelt_locals(count: usize) -> Files {
    main(repeat(count, |n| {
        format!("bucketName{n} = {n}\noutput o{n} {{ value = bucket_name{n} }}\n")
    }))
}

pub(super) fn operators(count: usize) -> Files {
    main(output(&format!("0{}", repeat(count, |n| format!(" {} {n}", ["+", "*", "-"][n % 3])))))
}

pub(super) fn locals(count: usize) -> Files {
    let chain = repeat(count, |n| format!("local{} = local{n}\n", n + 1));
    main(format!("local0 = 1\n{chain}{}", output(&format!("local{count}"))))
}

pub(super) fn strings(count: usize) -> Files {
    let strings = repeat(count, |n| format!("  \"text {n}\",\n"));
    main(output(&format!("[for text in [\n{strings}] : \"${{text}}!\"]")))
}

pub(super) fn schema_members(count: usize) -> Files {
    [resources(10), vec![(schema::FILE.into(), schema::package(count, 10))]].concat()
}

pub(super) fn values(count: usize) -> Files {
    let row = r#"{ name = "row-${i}", cells = [for j in range(25) : "${i + j}"] }"#;
    let joined = r#"toJSON({ for row in rows : row.name => join(",", row.cells) })"#;
    main(format!("rows = [for i in range({}) : {row}]\n{}", count / 25, output(joined)))
}

pub(super) fn instances(count: usize) -> Files {
    let body =
        format!("  options {{ range = {count} }}\n  displayName = \"box-${{range.value}}\"\n");
    main(resource("boxes", &body) + &output("boxes[*].id"))
}

pub(super) fn chained_resources(count: usize) -> Files {
    let link = |n| resource(&format!("box{}", n + 1), &format!("  parentId = box{n}.id\n"));
    main(resource("box0", "") + &repeat(count, link))
}

/// One resource that reads all the others.
pub(super) fn dependencies(count: usize) -> Files {
    let (all, ids) =
        (repeat(count, |n| format!("box{n}, ")), repeat(count, |n| format!("${{box{n}.id}} ")));
    let body = format!("  options {{ dependsOn = [{all}] }}\n  displayName = \"{ids}\"\n");
    main(repeat(count, |n| resource(&format!("box{n}"), "")) + &resource("hub", &body))
}

pub(super) fn summed_outputs(count: usize) -> Files {
    let boxes = repeat(count, |n| resource(&format!("box{n}"), "  maxSize = 1\n"));
    main(boxes + &output(&format!("0{}", repeat(count, |n| format!(" + box{n}.maxSize")))))
}

pub(super) fn files(count: usize) -> Files {
    (0..count).map(|n| (format!("part{n}.pp"), typical(n))).chain(main(String::new())).collect()
}

fn component_source(directory: &str) -> (String, String) {
    let text = resource("box", "  displayName = title\n") + &output("box.id");
    (format!("{directory}/main.pp"), format!("config title string {{}}\n{text}"))
}

fn component_use(n: usize, directory: &str) -> String {
    format!(
        "component part{n} \"./{directory}\" {{\n  title = \"t{n}\"\n}}\noutput o{n} {{ value = part{n}.result }}\n"
    )
}

pub(super) fn components(count: usize) -> Files {
    let uses = main(repeat(count, |n| component_use(n, &format!("kind{n}"))));
    (0..count).map(|n| component_source(&format!("kind{n}"))).chain(uses).collect()
}

pub(super) fn component_uses(count: usize) -> Files {
    [main(repeat(count, |n| component_use(n, "kind"))), vec![component_source("kind")]].concat()
}

pub(super) fn outputs(count: usize) -> Files {
    main(repeat(count, |n| {
        format!("config c{n} int {{ default = {n} }}\noutput o{n} {{ value = c{n} }}\n")
    }))
}

/// Each key is read once.
pub(super) fn object(count: usize) -> Files {
    let entries = repeat(count, |n| format!("  key{n} = \"value {n}\"\n"));
    let reads = repeat(count, |n| format!("  table.key{n},\n"));
    main(format!(
        "table = {{\n{entries}}}\n{}{}",
        resource("box", "  tags = table\n"),
        output(&format!("[\n{reads}]"))
    ))
}

/// A table and a list, each read by a computed key as often as it is long.
pub(super) fn lookups(count: usize) -> Files {
    let (rows, items) = (
        repeat(count, |n| format!("  key{n} = {{ name = \"n{n}\" }}\n")),
        repeat(count, |n| format!("  \"i{n}\",\n")),
    );
    let reads = repeat(count, |n| {
        format!(
            "output o{n} {{ value = [table[key].name, lookup(table, key).name, element(items, {n})] }}\n"
        )
    });
    main(format!(
        "config key string {{ default = \"key0\" }}\ntable = {{\n{rows}}}\nitems = [\n{items}]\n{reads}"
    ))
}

pub(super) fn unlike_objects(count: usize) -> Files {
    let rows = repeat(count, |n| format!("  {{ name = \"row {n}\", key{n} = {n} }},\n"));
    main(output(&format!("[for row in [\n{rows}] : row.name]")))
}

pub(super) fn heredoc(count: usize) -> Files {
    let lines = repeat(count, |n| format!("    echo \"line {n} of ${{box.id}}\" >> `log`\n"));
    main(resource("box", "") + &output(&format!("<<-END\n{lines}  END")))
}

pub(super) fn wide_resource(count: usize) -> Files {
    let inputs = repeat(count, |n| format!("  setting{n} = \"value {n}\"\n"));
    [main(resource("box", &inputs)), vec![(schema::FILE.into(), schema::package(1, count))]]
        .concat()
}

/// A hundred values, each of `count` objects in lists in objects.
pub(super) fn nesting(count: usize) -> Files {
    let (open, close) = ("{ inner = [".repeat(count), "] }".repeat(count));
    main(repeat(100, |n| format!("output o{n} {{ value = {open}{n}{close} }}\n")))
}
