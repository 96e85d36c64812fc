# Builds the library with cargo, and defines the targets waymesh::static and waymesh::shared.
cmake_minimum_required(VERSION 3.21)
project(waymesh VERSION 0.1.0 LANGUAGES C CXX)
include(GNUInstallDirs)

set(WAYMESH_CARGO_PROFILE dist CACHE STRING "The cargo profile to build the library with")
set(WAYMESH_CARGO_DIR ${CMAKE_CURRENT_BINARY_DIR}/cargo CACHE PATH "Where cargo builds")
option(WAYMESH_TESTS "Build the test and the example" ${PROJECT_IS_TOP_LEVEL})

find_program(CARGO cargo REQUIRED)
find_package(Threads REQUIRED)

string(REGEX REPLACE "^(dev|test)$" debug folder ${WAYMESH_CARGO_PROFILE})
set(built ${WAYMESH_CARGO_DIR}/${folder})
set(static ${built}/${CMAKE_STATIC_LIBRARY_PREFIX}waymesh_c${CMAKE_STATIC_LIBRARY_SUFFIX})
set(shared ${built}/${CMAKE_SHARED_LIBRARY_PREFIX}waymesh_c${CMAKE_SHARED_LIBRARY_SUFFIX})
if(WIN32)
    set(system_libraries kernel32 ntdll userenv ws2_32 dbghelp)
    set(import_library ${shared}.lib)
else()
    set(system_libraries Threads::Threads ${CMAKE_DL_LIBS} m)
endif()

add_custom_target(waymesh_cargo ALL
    COMMAND ${CARGO} build --package waymesh-c --profile ${WAYMESH_CARGO_PROFILE} --target-dir ${WAYMESH_CARGO_DIR}
    BYPRODUCTS ${static} ${shared} ${import_library}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    USES_TERMINAL)

foreach(kind static shared)
    string(TOUPPER ${kind} type)
    add_library(waymesh::${kind} ${type} IMPORTED GLOBAL)
    add_dependencies(waymesh::${kind} waymesh_cargo)
    set_target_properties(waymesh::${kind} PROPERTIES
        IMPORTED_LOCATION ${${kind}}
        INTERFACE_INCLUDE_DIRECTORIES ${CMAKE_CURRENT_SOURCE_DIR}/include)
endforeach()
target_link_libraries(waymesh::static INTERFACE ${system_libraries})
set_target_properties(waymesh::shared PROPERTIES IMPORTED_NO_SONAME TRUE IMPORTED_IMPLIB "${import_library}")

file(RELATIVE_PATH pkgconfig_to_prefix /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
configure_file(waymesh.pc.in waymesh.pc @ONLY)
install(FILES include/waymesh.h TYPE INCLUDE)
install(FILES ${static} ${shared} ${import_library} TYPE LIB)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/waymesh.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(WAYMESH_TESTS)
    add_executable(waymesh_test tests/test.c)
    add_executable(waymesh_walk examples/walk.cpp)
    target_link_libraries(waymesh_test waymesh::static)
    target_link_libraries(waymesh_walk waymesh::shared)
    set_target_properties(waymesh_test waymesh_walk PROPERTIES C_STANDARD 99 CXX_STANDARD 17)
    foreach(program waymesh_test waymesh_walk)
        target_compile_options(${program} PRIVATE "$<IF:$<BOOL:${MSVC}>,/W4;/WX,-Wall;-Wextra;-Wpedantic;-Werror>")
    endforeach()
endif()
