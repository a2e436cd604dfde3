# cmake -DSCRIPT=FILE -DOUTPUT=FILE -P embed.cmake: makes pageAssets of page.html, with the style and
# the script in the places that name them.
file(READ ${CMAKE_CURRENT_LIST_DIR}/page.css style)
file(READ ${SCRIPT} script)
file(READ ${CMAKE_CURRENT_LIST_DIR}/page.html page)
string(CONFIGURE "${page}" page @ONLY)
file(WRITE ${OUTPUT} "#include \"runner/formats/table_writer.h\"\n"
                     "const char* const gpssc::runtime::pageAssets = R\"gpssc(${page})gpssc\";\n")
