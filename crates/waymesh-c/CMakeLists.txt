# Builds the library with cargo, and defines the targets waymesh::static and waymesh::shared.
cmake_minimum_required(VERSION 3.21)
project(waymesh VERSION 0.1.0 LANGUAGES C CXX)
include(GNUInstallDirs)
include(cmake/target.cmake)

set(WAYMESH_CARGO_PROFILE dist CACHE STRING "The cargo profile to build the library with")
set(WAYMESH_CARGO_DIR ${CMAKE_CURRENT_BINARY_DIR}/cargo CACHE PATH "Where cargo builds")
set(WAYMESH_CARGO_TARGET "" CACHE STRING "Rust's name for the platform. By default it follows the toolchain")
option(WAYMESH_TESTS "Build the test and the example" ${PROJECT_IS_TOP_LEVEL})

find_program(CARGO cargo REQUIRED NO_CMAKE_FIND_ROOT_PATH)
find_package(Threads REQUIRED)

set(target "${WAYMESH_CARGO_TARGET}")
if(NOT target)
    waymesh_rust_target(target)
endif()
if(NOT target AND (CMAKE_CROSSCOMPILING OR WIN32 OR APPLE))
    message(FATAL_ERROR "Set WAYMESH_CARGO_TARGET to one of `rustc --print target-list`, and build for one processor at a time")
endif()

set(link_options "")
set(cargo_options --package waymesh-c --profile ${WAYMESH_CARGO_PROFILE} --target-dir ${WAYMESH_CARGO_DIR})
if(target)
    list(APPEND cargo_options --target ${target})
endif()
# Cargo would link with this machine's own compiler.
if(CMAKE_CROSSCOMPILING AND NOT target MATCHES "msvc|apple")
    list(APPEND link_options -Clinker=${CMAKE_C_COMPILER})
    if(CMAKE_C_COMPILER_TARGET)
        list(APPEND link_options -Clink-arg=--target=${CMAKE_C_COMPILER_TARGET})
    endif()
    if(CMAKE_SYSROOT)
        list(APPEND link_options -Clink-arg=--sysroot=${CMAKE_SYSROOT})
    endif()
endif()

waymesh_library_names("${target}")
string(REGEX REPLACE "^(dev|test)$" debug folder ${WAYMESH_CARGO_PROFILE})
cmake_path(APPEND WAYMESH_CARGO_DIR ${target} ${folder} OUTPUT_VARIABLE built)
set(static ${built}/${static_name})
set(shared ${built}/${shared_name})
if(WIN32)
    set(system_libraries kernel32 ntdll userenv ws2_32 dbghelp)
    set(import_library ${built}/${import_name})
    set(shared_properties IMPORTED_IMPLIB ${import_library})
    set(shared_type BIN)
elseif(APPLE)
    set(system_libraries m)
    # Else programs would look for it in the folder where it was built.
    list(APPEND link_options -Clink-arg=-Wl,-install_name,@rpath/${shared_name})
    set(shared_properties IMPORTED_SONAME @rpath/${shared_name})
    set(shared_type LIB)
else()
    set(system_libraries ${CMAKE_DL_LIBS} m)
    set(shared_properties IMPORTED_NO_SONAME TRUE)
    set(shared_type LIB)
endif()

add_custom_target(waymesh_cargo ALL
    COMMAND ${CARGO} rustc ${cargo_options} -- ${link_options}
    BYPRODUCTS ${static} ${shared} ${import_library}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    USES_TERMINAL VERBATIM)

foreach(kind static shared)
    string(TOUPPER ${kind} type)
    add_library(waymesh::${kind} ${type} IMPORTED GLOBAL)
    add_dependencies(waymesh::${kind} waymesh_cargo)
    set_target_properties(waymesh::${kind} PROPERTIES
        IMPORTED_LOCATION ${${kind}}
        INTERFACE_INCLUDE_DIRECTORIES ${CMAKE_CURRENT_SOURCE_DIR}/include)
endforeach()
target_link_libraries(waymesh::static INTERFACE Threads::Threads ${system_libraries})
set_target_properties(waymesh::shared PROPERTIES ${shared_properties})

install(FILES include/waymesh.h TYPE INCLUDE)
install(FILES ${static} ${import_library} TYPE LIB)
install(FILES ${shared} TYPE ${shared_type})
include(cmake/pkgconfig.cmake)

if(WAYMESH_TESTS)
    add_executable(waymesh_test tests/main.c tests/baking.c tests/asking.c tests/crowds.c tests/reference.c)
    add_executable(waymesh_walk examples/walk.cpp)
    target_link_libraries(waymesh_test waymesh::static)
    target_link_libraries(waymesh_walk waymesh::shared)
    set_target_properties(waymesh_test waymesh_walk PROPERTIES C_STANDARD 99 CXX_STANDARD 17)
    foreach(program waymesh_test waymesh_walk)
        target_compile_options(${program} PRIVATE "$<IF:$<BOOL:${MSVC}>,/W4;/WX,-Wall;-Wextra;-Wpedantic;-Werror>")
    endforeach()
endif()
