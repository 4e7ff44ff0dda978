//! Places in the source, as the engine records them with each resource.

use pcl_eval::monitor::SourcePosition;
use url::Url;

use super::EngineMonitor;
use crate::proto::monitor as proto;

impl EngineMonitor {
    /// `place` with its file as an absolute URI.
    pub(super) fn position(&self, place: &SourcePosition) -> Option<proto::SourcePosition> {
        let uri = Url::from_file_path(self.workplace.directory.join(&place.path)).ok()?;
        Some(proto::SourcePosition { uri: uri.into(), line: place.line, column: place.column })
    }
}

/// The trace from which the engine shows the source of a resource that fails.
pub(super) fn trace(position: proto::SourcePosition) -> proto::StackTrace {
    proto::StackTrace { frames: vec![proto::StackFrame { position: Some(position) }] }
}
