// Back may load a page afresh and fill its fields in again. Its forms then keep their old id too.

const fields = document.getElementsByName("form_id");
const formId = history.state?.formId ?? fields[0].value;

history.replaceState({ ...history.state, formId }, "");
for (const field of fields) field.value = formId;
