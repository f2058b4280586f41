/** How the name of all that a course keeps on the device starts, for pages and the worker alike. */
export const storagePrefix = ({ course, home }) => `studyguide ${JSON.stringify([course, home])} `;
