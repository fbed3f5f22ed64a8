//! The types and functions that the component exports, read from its bytes.

use wit_parser::decoding::{DecodedWasm, decode};
use wit_parser::{Handle, Resolve, Type, TypeDefKind, TypeOwner, WorldItem};

use crate::release::component;
use crate::surface::Surface;

pub fn observe() -> Surface {
    let DecodedWasm::Component(resolve, world) = decode(&component()).unwrap() else { panic!("not a component") };
    let (world, mut surface) = (&resolve.worlds[world], Surface::default());
    surface.add("world", format!("{} imports", world.imports.len()));
    for (key, item) in &world.exports {
        let WorldItem::Interface { id, .. } = item else { continue };
        let (prefix, interface) = (resolve.name_world_key(key), &resolve.interfaces[*id]);
        for (name, id) in &interface.types {
            surface.add(format!("{prefix} {name}"), definition(&resolve, &resolve.types[*id].kind));
        }
        for (name, function) in &interface.functions {
            let params = function.params.iter().map(|param| format!("{}: {}", param.name, spell(&resolve, &param.ty)));
            let result = optional(&resolve, function.result.as_ref());
            surface.add(format!("{prefix} {name}"), format!("func({}) -> {result}", joined(params)));
        }
    }
    surface
}

/// A named type by its name, and any other by its definition.
fn spell(resolve: &Resolve, of: &Type) -> String {
    let Type::Id(id) = of else { return format!("{of:?}").to_lowercase() };
    let defined = &resolve.types[*id];
    defined.name.clone().unwrap_or_else(|| definition(resolve, &defined.kind))
}

fn definition(resolve: &Resolve, kind: &TypeDefKind) -> String {
    let name = |of: &Type| spell(resolve, of);
    match kind {
        TypeDefKind::Record(record) => {
            let fields = record.fields.iter().map(|field| format!("{}: {}", field.name, name(&field.ty)));
            format!("record {{{}}}", joined(fields))
        }
        TypeDefKind::Enum(cases) => format!("enum {{{}}}", joined(cases.cases.iter().map(|case| case.name.clone()))),
        TypeDefKind::Tuple(tuple) => format!("tuple<{}>", joined(tuple.types.iter().map(name))),
        TypeDefKind::List(item) => format!("list<{}>", name(item)),
        TypeDefKind::Option(item) => format!("option<{}>", name(item)),
        TypeDefKind::Result(result) => {
            format!("result<{}, {}>", optional(resolve, result.ok.as_ref()), optional(resolve, result.err.as_ref()))
        }
        TypeDefKind::Handle(Handle::Own(id)) => name(&Type::Id(*id)),
        TypeDefKind::Handle(Handle::Borrow(id)) => format!("borrow<{}>", name(&Type::Id(*id))),
        TypeDefKind::Resource => "resource".into(),
        TypeDefKind::Type(used @ Type::Id(id)) => match resolve.types[*id].owner {
            TypeOwner::Interface(owner) => format!("{} of {}", name(used), resolve.id_of(owner).unwrap()),
            _ => name(used),
        },
        TypeDefKind::Type(primitive) => name(primitive),
        // No release has another kind. Its Debug form holds indices, so spell it above before recording one.
        other => format!("{other:?}"),
    }
}

fn optional(resolve: &Resolve, of: Option<&Type>) -> String {
    of.map_or("_".into(), |of| spell(resolve, of))
}

fn joined(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<_>>().join(", ")
}
