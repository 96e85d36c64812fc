# Installs waymesh.pc. Within its prefix it finds that from its own place, so the installed folder can be moved.

if(IS_ABSOLUTE ${CMAKE_INSTALL_LIBDIR})
    # `cmake --install --prefix` may yet change it, so this is filled in then.
    string(CONCAT pkgconfig_prefix "@" CMAKE_INSTALL_PREFIX "@")
else()
    file(RELATIVE_PATH up /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
    set(pkgconfig_prefix "\${pcfiledir}/${up}")
endif()
# An absolute folder takes the prefix's place.
cmake_path(APPEND pkgconfig_includedir "\${prefix}" ${CMAKE_INSTALL_INCLUDEDIR})
cmake_path(APPEND pkgconfig_libdir "\${prefix}" ${CMAKE_INSTALL_LIBDIR})
list(JOIN system_libraries " -l" pkgconfig_private)
if(NOT WIN32 AND NOT ANDROID)
    string(APPEND pkgconfig_private " -lpthread")
endif()

set(pkgconfig ${CMAKE_CURRENT_BINARY_DIR}/waymesh.pc)
configure_file(${CMAKE_CURRENT_LIST_DIR}/waymesh.pc.in ${pkgconfig}.in @ONLY)
install(CODE "configure_file([[${pkgconfig}.in]] [[${pkgconfig}]] @ONLY)")
install(FILES ${pkgconfig} DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
