//! C's types as C# spells them. All are blittable, so no call needs a marshaller.

use cbindgen::Bindings;
use cbindgen::ir::{IntKind, ItemContainer, PrimitiveType, Type};

/// Which of the library's names are what.
pub(super) struct Types {
    handles: Vec<String>,
    enums: Vec<String>,
}

impl Types {
    pub(super) fn of(bindings: &Bindings) -> Self {
        let mut types = Self { handles: Vec::new(), enums: Vec::new() };
        for item in &bindings.items {
            match item {
                ItemContainer::OpaqueItem(own) => types.handles.push(own.export_name.clone()),
                ItemContainer::Enum(own) => types.enums.push(own.export_name.clone()),
                _ => {}
            }
        }
        types
    }

    /// The handle that a type points to.
    pub(super) fn handle<'a>(&self, pointer: &'a Type) -> Option<&'a str> {
        let Type::Ptr { ty, .. } = pointer else { return None };
        let Type::Path(path) = &**ty else { return None };
        Some(path.export_name()).filter(|name| self.handles.iter().any(|own| own == name))
    }

    /// An enum loses its prefix, since users see it.
    pub(super) fn named(&self, name: &str) -> String {
        name.strip_prefix("Wm").filter(|_| self.enums.iter().any(|own| own == name)).unwrap_or(name).into()
    }

    pub(super) fn raw(&self, own: &Type) -> String {
        match own {
            Type::Ptr { .. } if self.handle(own).is_some() => "IntPtr".into(),
            Type::Ptr { ty, .. } | Type::Array(ty, _) => format!("{}*", self.raw(ty)),
            Type::FuncPtr { .. } => "IntPtr".into(),
            Type::Path(path) => self.named(path.export_name()),
            Type::Primitive(primitive) => self::primitive(primitive).into(),
        }
    }
}

fn primitive(own: &PrimitiveType) -> &'static str {
    match *own {
        PrimitiveType::Void => "void",
        PrimitiveType::Bool => "Flag",
        PrimitiveType::Char | PrimitiveType::Integer { signed: false, kind: IntKind::B8, .. } => "byte",
        PrimitiveType::Float => "float",
        PrimitiveType::Double => "double",
        PrimitiveType::Integer { signed: false, kind: IntKind::B16, .. } => "ushort",
        PrimitiveType::Integer { signed: false, kind: IntKind::B32, .. } => "uint",
        PrimitiveType::Integer { signed: true, kind: IntKind::B32, .. } => "int",
        PrimitiveType::Integer { signed: false, kind: IntKind::B64, .. } => "ulong",
        PrimitiveType::Integer { signed: true, kind: IntKind::B64, .. } => "long",
        PrimitiveType::Integer { signed: false, kind: IntKind::Size, .. } => "nuint",
        _ => panic!("the C library has begun to use {own:?}, which needs a name in C#"),
    }
}

pub(super) fn identifier(name: &str) -> String {
    if name == "out" { "made".into() } else { name.into() }
}
