#pragma once

#include "base/text.h"

// The names of functions and variables in compiled code, as a programmer knows them.
namespace assay {

// Anything that is not mangled is given back as it is.
std::string demangle(const std::string& symbol);

// "fill<float>(float*, int)". It is without the marks that make a static symbol unique, which differ from one
// compile to the next, and without "void", which every kernel returns.
std::string readable_name(const std::string& symbol);

// Of a readable name. Nothing if it has no list of them, as that of an extern "C" function has not.
std::optional<Strings> parameter_types(const std::string& name);

// Those of `symbols` that a user means by `given`: the symbol itself, or else its readable name, which may be
// without its parameters, then without its template arguments, and then without its namespaces.
Strings symbols_named(const std::string& given, const Strings& symbols);

}  // namespace assay
