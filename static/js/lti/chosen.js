/** Hands the chosen lesson to the LMS. */
document.forms[0].submit();
