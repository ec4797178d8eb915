# The `limner` command.
pkg_check_modules(Export REQUIRED IMPORTED_TARGET libzip gumbo)
set(cli_sources main.cpp map_command.cpp map_viewer.cpp new_command.cpp
    bots/bot.cpp bots/bots_command.cpp bots/load_test.cpp bots/load_report.cpp
    project/build_folder.cpp project/disk.cpp project/editor_types.cpp project/modules.cpp
    project/project.cpp project/toolchain.cpp project/tools.cpp
    run/browser.cpp run/cpp_play.cpp run/live_page.cpp run/live_site.cpp run/local_server.cpp run/page_play.cpp
    run/page_server.cpp run/run_command.cpp run/watcher.cpp
    export/embedding.cpp export/export_command.cpp export/files.cpp export/libraries.cpp
    export/out_folder.cpp export/program_export.cpp export/rooms_export.cpp export/script_page.cpp
    export/web_export.cpp)
list(TRANSFORM cli_sources PREPEND cli/)
add_executable(limner_cli ${cli_sources})
target_include_directories(limner_cli PRIVATE cli)
target_link_libraries(limner_cli PRIVATE limner_app limner_process limner_server nlohmann_json::nlohmann_json OpenSSL::Crypto
    PkgConfig::Export PkgConfig::Formats PkgConfig::Text)
target_compile_definitions(limner_cli PRIVATE LIMNER_VERSION="${PROJECT_VERSION}")
set_target_properties(limner_cli PROPERTIES OUTPUT_NAME limner RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
