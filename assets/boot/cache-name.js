/** Copies of the app under different paths of one origin each keep their own caches. */
export const cachePrefix = (scope) => `second-wind ${scope} `;

/** Where the offline copy keeps the content of a gzipped file, beside the file itself. */
export const unpackedUrl = (url) => `${url}.unpacked`;
