# An installation has the build tree's layout: see harness/base/installation.h. The sources come
# along, so that share/assay/assay, the launcher, works on a machine that lacks this one's libraries.

set_target_properties(assay PROPERTIES INSTALL_RPATH "${CMAKE_BUILD_RPATH}" INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS assay DESTINATION bin)
install(DIRECTORY "${PROJECT_BINARY_DIR}/libexec" DESTINATION . USE_SOURCE_PERMISSIONS)
install(DIRECTORY bench cmake counter docs harness kernels libraries reduced suites tests tools DESTINATION share/assay
  USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)
install(FILES CMakeLists.txt CONTRIBUTING.md README.md environment.yml lit.cfg.py DESTINATION share/assay)
install(PROGRAMS assay DESTINATION share/assay)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_NAME assay)
set(CPACK_STRIP_FILES ON)
include(CPack)
