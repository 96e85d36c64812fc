//! Each call twice: as it is imported, and wrapped so that it holds its handles and throws its errors.

use cbindgen::ir::{Function, FunctionArgument, Type};

use super::types::{Types, identifier};

fn name(argument: &FunctionArgument) -> String {
    identifier(argument.name.as_deref().unwrap_or_default())
}

/// A `bool` by value is passed as the byte that it is, and not as a struct.
fn by_value(own: &Type, types: &Types) -> String {
    Some(types.raw(own)).filter(|raw| raw != "Flag").unwrap_or("byte".into())
}

pub(super) fn import(function: &Function, types: &Types) -> String {
    let parameters =
        Vec::from_iter(function.args.iter().map(|own| format!("{} {}", by_value(&own.ty, types), name(own))));
    format!(
        "        [DllImport(\"waymesh_c\", CallingConvention = CallingConvention.Cdecl)]
        public static extern {} {}({});\n",
        types.raw(&function.ret),
        function.path,
        parameters.join(", ")
    )
}

/// A handle is made, or a buffer filled, by the call's last arguments. The wrapper returns the handle, or the count that
/// is needed whether or not it fits. Other results are `out` parameters.
#[derive(Default)]
struct Wrapper {
    parameters: Vec<String>,
    before: Vec<String>,
    pins: Vec<String>,
    arguments: Vec<String>,
    after: Vec<String>,
    returned: Option<(String, String)>,
}

pub(super) fn wrapper(function: &Function, types: &Types) -> String {
    if types.raw(&function.ret) != "Status" {
        return String::new();
    }
    let (mut own, mut rest) = (Wrapper::default(), &function.args[..]);
    while let [argument, others @ ..] = rest {
        rest = match (name(argument).as_str(), &argument.ty, others) {
            ("buffer", Type::Ptr { ty, .. }, [_capacity, _count, others @ ..]) => {
                own.add_buffer(&types.raw(ty));
                others
            }
            (name, ty, _) => {
                own.add(name, ty, types);
                others
            }
        };
    }
    own.source(function.path.name())
}

impl Wrapper {
    fn add_buffer(&mut self, item: &str) {
        self.parameters.push(format!("Span<{item}> buffer"));
        self.before.push("nuint needed;".into());
        self.pins.push(format!("fixed ({item}* first = buffer) "));
        self.arguments.push("first, (nuint)buffer.Length, &needed".into());
        self.returned = Some(("int".into(), "checked((int)needed)".into()));
    }

    fn add(&mut self, name: &str, own: &Type, types: &Types) {
        match (own, types.handle(own)) {
            (Type::Ptr { is_const, .. }, Some(handle)) => {
                self.parameters.push(format!("{handle}? {name}"));
                self.before.push(format!(
                    "using Use {name}Use = Use.To{}({name});",
                    if *is_const { "Read" } else { "Change" }
                ));
                self.arguments.push(format!("{name}Use.Pointer"));
            }
            (Type::Ptr { ty, is_const: false, .. }, _) if types.raw(ty) != "void" => self.add_result(name, ty, types),
            _ if types.raw(own) == "Flag" => {
                self.parameters.push(format!("bool {name}"));
                self.arguments.push(format!("{name} ? (byte)1 : (byte)0"));
            }
            _ => {
                self.parameters.push(format!("{} {name}", types.raw(own)));
                self.arguments.push(name.into());
            }
        }
    }

    fn add_result(&mut self, name: &str, own: &Type, types: &Types) {
        self.before.push(format!("{} {name}Value = default;", types.raw(own)));
        self.arguments.push(format!("&{name}Value"));
        let (result, value) = match types.handle(own) {
            Some(handle) => (handle.into(), format!("new {handle}({name}Value)")),
            None => (types.raw(own), format!("{name}Value")),
        };
        if name == "made" {
            self.returned = Some((result, value));
        } else {
            self.parameters.push(format!("out {result} {name}"));
            self.after.push(format!("{name} = {value};"));
        }
    }

    fn source(self, name: &str) -> String {
        let call = format!("{}Errors.Check(Imports.{name}({}));", self.pins.concat(), self.arguments.join(", "));
        let (result, end) =
            self.returned.map_or(("void".into(), None), |(own, value)| (own, Some(format!("return {value};"))));
        let lines = self.before.into_iter().chain([call]).chain(self.after).chain(end);
        let body = String::from_iter(lines.map(|line| format!("            {line}\n")));
        format!(
            "\n        public static {result} {name}({})\n        {{\n{body}        }}\n",
            self.parameters.join(", ")
        )
    }
}
