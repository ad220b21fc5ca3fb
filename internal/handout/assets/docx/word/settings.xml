<?xml version="1.0" encoding="UTF-8"?>
<w:settings xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
<w:embedTrueTypeFonts/>
<w:saveSubsetFonts/>
<w:defaultTabStop w:val="400"/>
</w:settings>
