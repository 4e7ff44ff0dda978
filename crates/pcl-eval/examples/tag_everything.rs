//! Previews a program with a tag added to every resource that takes tags.
//!
//! ```sh
//! cargo run --example tag_everything -- my-program/
//! ```

use std::error::Error;

use pcl::Checker;
use pcl::diagnostics::render::{Format, Renderer};
use pcl::schema::TypeKind;
use pcl_eval::preview::Mocks;
use pcl_eval::{Evaluator, Preview, ResourceTransform, Settings};
use pcl_value::{Object, Value};

fn main() -> Result<(), Box<dyn Error>> {
    let directory = std::env::args_os().nth(1).ok_or("give the directory of a program")?;
    let checked = Checker::from_env().check(&directory)?;
    let render =
        |found| Renderer { format: Format::Text, color: false }.render(checked.sources(), found);
    eprint!("{}", render(checked.diagnostics()));
    if checked.has_errors() {
        return Err("the program has errors".into());
    }

    let settings = Settings { working_directory: directory.into(), ..Settings::default() };
    let preview = Preview::new(&settings, Mocks::default());
    let outcome =
        Evaluator::new(&checked, settings).transform_resources(add_owner).run_blocking(&preview);
    eprint!("{}", render(&outcome.diagnostics));
    for declared in preview.take_declared(&outcome) {
        println!("{}: {:?}", declared.request.name, declared.request.inputs);
    }
    if outcome.diagnostics.is_empty() { Ok(()) } else { Err("the run failed".into()) }
}

/// Sets the tag `owner`, unless the program sets it.
fn add_owner(resource: &mut ResourceTransform<'_>) {
    let property = resource.accepted.and_then(|inputs| inputs.get("tags"));
    if property.is_some_and(|tags| matches!(tags.ty.kind, TypeKind::Map(_))) {
        let owner = Value::from(Object::from_iter([("owner", "platform")]));
        let own = resource.inputs.get("tags").filter(|tags| !tags.is_null());
        let tags = own.map_or_else(|| owner.clone(), |own| owner.merged(own));
        *resource.inputs = resource.inputs.with("tags", tags);
    }
}
