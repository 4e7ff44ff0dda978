//! Values as plain data, shaped as Pulumi's SDKs shape the outputs of a stack.

use std::convert::Infallible;

use rustc_hash::FxHashMap;

use crate::rewrite::Rewritten;
use crate::summary::Holds;
use crate::{AssetSource, Kind, Object, Resource, Urn, Value, descend};

impl Value {
    /// The value with its resources, assets and archives turned into objects. Marks and unknowns stay.
    ///
    /// A resource is its public properties, marked `"@isPulumiResource": true` in a `preview`, or
    /// its URN when met again inside itself. The text of a text asset is elided.
    #[must_use]
    pub fn to_plain(&self, preview: bool) -> Self {
        let mut shaper = Shaper { preview, resources: FxHashMap::default() };
        let Ok(plain) = shaper.shape(self, &mut Rewritten::default());
        plain
    }
}

struct Shaper {
    preview: bool,
    /// The shape of each resource met so far, which is its URN while it is being shaped.
    resources: FxHashMap<Urn, Value>,
}

impl Shaper {
    fn shape(&mut self, value: &Value, done: &mut Rewritten) -> Result<Value, Infallible> {
        let plain = match &value.kind {
            _ if !value.holds(Holds::RESOURCE | Holds::ASSET) => return Ok(value.clone()),
            Kind::Asset(asset) => {
                let (name, text) = asset.source.field();
                let elided = matches!(asset.source, AssetSource::Text(_));
                Object::from_iter([(name, if elided { "..." } else { text })]).into()
            }
            Kind::Archive(archive) => {
                let (name, contents) = archive.source.field();
                Object::from_iter([(name, self.shape(&contents, done)?)]).into()
            }
            Kind::Resource(resource) => descend(|| self.shape_resource(resource, done)),
            _ => done.map_parts(value, |part, done| self.shape(part, done))?,
        };
        Ok(plain.marked(&value.marks))
    }

    fn shape_resource(&mut self, resource: &Resource, done: &mut Rewritten) -> Value {
        if let Some(shaped) = self.resources.get(&resource.urn) {
            return shaped.clone();
        }
        if resource.state.is_empty() {
            return Value::from(&resource.urn);
        }
        self.resources.insert(resource.urn.clone(), Value::from(&resource.urn));
        let mark = self.preview.then(|| ("@isPulumiResource".into(), true.into()));
        let public = resource.state.iter().filter(|(key, _)| !key.starts_with("__"));
        let properties = public.map(|(key, value)| {
            let Ok(value) = self.shape(value, done);
            (key.clone(), value)
        });
        let shaped = Value::from(properties.chain(mark).collect::<Object>());
        self.resources.insert(resource.urn.clone(), shaped.clone());
        shaped
    }
}
