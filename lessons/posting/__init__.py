"""What every form of every page has in common. static/js/forms.js and drafts.js are the browser's half."""
