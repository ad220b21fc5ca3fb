<?xml version="1.0" encoding="UTF-8"?>
<w:fonts xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
<w:font w:name="{{.Family}}">
<w:charset w:val="86"/>
{{if .Regular}}<w:embedRegular r:id="rId1" w:subsetted="1" w:fontKey="{11111111-1111-1111-1111-111111111111}"/>{{end}}
{{if .Bold}}<w:embedBold r:id="rId2" w:subsetted="1" w:fontKey="{11111111-1111-1111-1111-111111111111}"/>{{end}}
</w:font>
</w:fonts>
