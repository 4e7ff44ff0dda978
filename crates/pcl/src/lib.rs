//! A front end for PCL, Pulumi's configuration language.

pub mod schemas;

pub use pcl_schema as schema;
