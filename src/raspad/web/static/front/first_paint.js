// Runs before the first paint. A browser that has been here before, or that brings a link, may have games to show first.
// So its introduction waits for main.js, and is never pushed from under a finger. A stranger's shows at once.
if (localStorage.length > 0 || location.hash) document.documentElement.classList.add("undecided");
