# cmake -DCHART_JS=FILE -DOUTPUT=FILE -P embed.cmake: makes pageAssets of page.html, with the text
# of each file in the place that names it.
file(READ ${CMAKE_CURRENT_LIST_DIR}/page.css style)
file(READ ${CHART_JS} chart_library)
foreach(name results elements tables charts diagram listing main)
  file(READ ${CMAKE_CURRENT_LIST_DIR}/${name}.js script)
  string(APPEND scripts "${script}\n")
endforeach()
file(READ ${CMAKE_CURRENT_LIST_DIR}/page.html page)
string(CONFIGURE "${page}" page @ONLY)
file(WRITE ${OUTPUT} "#include \"runner/formats/table_writer.h\"\n"
                     "const char* const gpssc::runtime::pageAssets = R\"gpssc(${page})gpssc\";\n")
