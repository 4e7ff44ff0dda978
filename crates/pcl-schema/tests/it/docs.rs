use pcl_schema::strip_examples;
use serde_json::json;

use crate::{acme, resource, token};

#[test]
fn docs_are_read_on_demand() {
    let acme = acme();
    let docs = acme.docs(resource(&acme, "acme:net:Vpc").id).unwrap();
    assert_eq!(docs.member.description.unwrap(), "A network ]} for cafés.");
    assert_eq!(docs.inputs["size"].description.as_deref(), Some("Prefix length."));
    assert_eq!(docs.properties["size"].description.as_deref(), Some("Addresses in use."));
    assert_eq!(docs.inputs["kind"].language, json!({"csharp": {"name": "Sort"}}));
    let docs = acme.docs(acme.function(token("acme:net:getVpc")).unwrap().unwrap().id).unwrap();
    assert_eq!(docs.inputs["name"].description.as_deref(), Some("Which one."));
    let docs = acme.docs(acme.named_type("acme:net/Tier:Tier").unwrap().unwrap().id()).unwrap();
    assert_eq!(docs.enum_members[0].description.as_deref(), Some("The best."));
    assert_eq!(acme.language("nodejs").unwrap(), json!({"packageName": "@acme/cloud"}));
    assert!(acme.language("go").unwrap().is_null());
}

#[test]
fn examples_in_other_languages_are_stripped() {
    let description = r#"Sets <span pulumi-lang-nodejs="`maxSize`" pulumi-lang-go="`x`">`max_size`</span>.

{{% examples %}}
Old style.
{{% /examples %}}

## Example Usage
### Basic
<!--Start PulumiCodeChooser -->
```python
# a comment, not a heading
```
## Import

```typescript
new Thing();
```
```sh
pulumi import thing
```
"#;
    let expected = "Sets `maxSize`.\n\n## Import\n\n```sh\npulumi import thing\n```";
    assert_eq!(strip_examples(description), expected);
}
