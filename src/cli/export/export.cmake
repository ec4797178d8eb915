# `limner export`.
pkg_check_modules(Export REQUIRED IMPORTED_TARGET libzip gumbo)
set(sources embedding.cpp export_command.cpp files.cpp libraries.cpp modules.cpp out_folder.cpp program_export.cpp
    script_page.cpp web_export.cpp)
list(TRANSFORM sources PREPEND cli/export/)
target_sources(limner_cli PRIVATE ${sources} cli/project/encoding.cpp cli/project/page.cpp)
target_link_libraries(limner_cli PRIVATE PkgConfig::Export PkgConfig::Formats PkgConfig::Text)
