<?xml version="1.0" encoding="UTF-8"?>
<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
<w:body><w:sectPr>
<w:footerReference w:type="default" r:id="rId20"/>
{{if .Letter}}<w:pgSz w:w="12240" w:h="15840"/>{{else}}<w:pgSz w:w="11906" w:h="16838"/>{{end}}
<w:pgMar w:top="1400" w:right="1300" w:bottom="1400" w:left="1300" w:header="700" w:footer="700" w:gutter="0"/>
</w:sectPr></w:body>
</w:document>
